#pragma once

/// Everything that a program needs to read a series, analyse it and save the result.
/// The building blocks, such as neighbour searches and local models, have headers of their own.

#include "takens/analysis/ccm.hpp"
#include "takens/analysis/diagnose.hpp"
#include "takens/analysis/embed.hpp"
#include "takens/analysis/forecast.hpp"
#include "takens/analysis/rqa.hpp"
#include "takens/analysis/scan.hpp"
#include "takens/core/error.hpp"
#include "takens/core/execution.hpp"
#include "takens/io/ccm_result.hpp"
#include "takens/io/csv.hpp"
#include "takens/io/diagnose_result.hpp"
#include "takens/io/embed_result.hpp"
#include "takens/io/forecast_result.hpp"
#include "takens/io/output_file.hpp"
#include "takens/io/read.hpp"
#include "takens/io/rqa_result.hpp"
#include "takens/io/saved_embedding.hpp"
#include "takens/io/scan_result.hpp"
#include "takens/search/objectives.hpp"
#include "takens/search/preselections.hpp"
#include "takens/search/strategies.hpp"
#include "takens/series/delay_vectors.hpp"
#include "takens/systems/generate.hpp"
