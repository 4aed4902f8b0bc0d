#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "takens/search/expansion.hpp"

namespace takens {

/// The most neighbours that an objective accepts.
inline constexpr int most_neighbors = 1000;

/// Where a loss comes from a sample, the best of many useless candidates lowers it by chance. Such
/// an objective asks each coordinate to lower its error by this share.
inline constexpr double least_gain = 0.01;

/// Says how good an embedding is. Lower is better.
class Objective {
 public:
  virtual ~Objective() = default;

  virtual std::string name() const = 0;
  virtual Direction direction() const { return Direction::backward; }
  /// Whether the order in which coordinates were added matters. If not, no set is scored twice.
  virtual bool depends_on_path() const { return false; }
  virtual SpaceNeeds needs() const { return {}; }
  virtual std::optional<double> default_threshold() const { return std::nullopt; }
  /// Whether, of the embeddings that reach the threshold, the smallest is best, not the lowest.
  virtual bool threshold_is_enough() const { return false; }
  /// A child counts as an improvement only with a loss under this.
  virtual double loss_to_beat(double parent_loss) const { return parent_loss; }
  /// A path goes on to this many coordinates whatever their loss.
  virtual int least_dimension() const { return 1; }

  /// Whether a column may be a coordinate, and whether it may be the first.
  virtual bool allows(const SearchSpace& /*space*/, int /*column*/) const { return true; }
  virtual bool starts_from(const SearchSpace& space, int column) const {
    return allows(space, column);
  }

  virtual double root_loss(Expansion& root) const = 0;

  /// The loss of each child of `parent`, or NaN where it has none. All, and never none, are scored
  /// in one call, so that they can share work.
  virtual std::vector<double> child_losses(Expansion& parent, double parent_loss,
                                           std::span<const Term> candidates) const = 0;
};

}  // namespace takens
