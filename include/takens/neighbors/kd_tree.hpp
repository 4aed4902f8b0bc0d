#pragma once

#include <cstddef>
#include <vector>

#include "takens/core/buffer.hpp"
#include "takens/series/points.hpp"

namespace takens {

/// The library of a neighbour search: a k-d tree with a tight box around every node.
/// Points are stored leaf by leaf; their place in that order is their position.
class KdTree {
 public:
  static constexpr int leaf_size = 24;
  /// A leaf is read this many points at a time, so the last is followed by as much padding.
  static constexpr int group_size = 4;
  /// No split leaves less than a sixteenth on one side, so 2^31 points stay above this depth.
  static constexpr int max_depth = 384;
  /// Squared distances must stay below the value that marks "no neighbour".
  static constexpr double largest_coordinate = 1e100;

  struct Node {
    int begin;  ///< The node holds the positions begin .. end - 1.
    int end;
    int left;  ///< The right child is left + 1. A leaf has 0.
    Row earliest;
    int axis;
    double split;  ///< No point of the left child lies above it on `axis`.
  };

  /// The values behind `points` must outlive the tree, and none of its vectors may be missing one.
  explicit KdTree(Points points);

  const Points& points() const { return points_; }
  int size() const { return points_.size(); }
  int dimension() const { return points_.dimension(); }
  Row last_row() const { return last_row_; }

  /// The root is node 0.
  const Node& node(int index) const { return nodes_[index]; }
  /// The lowest and highest value on the first axis, then on the second, and so on.
  const double* box(int node) const { return &boxes_[std::size_t{2} * node * dimension()]; }
  const double* coordinates(int position) const {
    return &coordinates_[static_cast<std::size_t>(position) * dimension()];
  }
  Row row(int position) const { return entries_[position].row; }

  /// The indices of `queries`, ordered so that consecutive ones are close in space.
  std::vector<int> spatial_order(const Points& queries) const;

 private:
  struct Entry {
    Row row;
    int index;  ///< In `points().rows`.
  };
  class Builder;

  Points points_;
  Row last_row_ = 0;
  Buffer<Entry> entries_;
  Buffer<Node> nodes_;
  Buffer<double> boxes_;
  Buffer<double> coordinates_;
};

}  // namespace takens
