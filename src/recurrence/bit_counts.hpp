#pragma once

#include <cstdint>

#include "recurrence/stripe.hpp"

namespace takens::kernels {

/// The recurrent cells of a stripe among `rows` and `columns`; with `above_main`, those with j > i.
std::int64_t count_cells(const Stripe& stripe, RowRange rows, RowRange columns, bool above_main);

/// The triangles i < j < k, with `i` in the stripe `near` and j in the stripe `far`.
std::int64_t count_triangles(const Stripe& near, int i, const Stripe& far);

}  // namespace takens::kernels
