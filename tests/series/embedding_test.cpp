#include "takens/series/embedding.hpp"

#include <gmock/gmock.h>

#include "takens/core/error.hpp"
#include "takens/series/delay_vectors.hpp"

namespace takens {
namespace {

using testing::ElementsAre;

TEST(Embedding, ReadsWhatItWrites) {
  const Embedding embedding{{"x", 0}, {"flow, left", 9}, {"a:b", 18}};
  EXPECT_EQ(parse_embedding(to_string(embedding)), embedding);
  EXPECT_EQ(parse_embedding(" x : 0, y:3 "), (Embedding{{"x", 0}, {"y", 3}}));
}

TEST(Embedding, RefusesWhatIsNotOne) {
  for (const char* text : {"", "x", "x:0,y", "x:0,", "x:1.5", "x:2,x:4", "x:0,x:-3", "x:0,x:0"}) {
    EXPECT_THROW(parse_embedding(text), InputError) << text;
  }
}

TEST(Embedding, VectorsLookIntoThePastAndSkipGapsAndMissingValues) {
  const Series series({{"x", {0, 1, 2, missing, 4, 5, 6, 7, 8, 9}}}, {{0, 7}, {7, 10}});
  const Table table = delay_vectors(series, {{"x", 0}, {"x", 2}});
  EXPECT_THAT(table.columns[0].numbers, ElementsAre(3, 5, 7, 10));
  EXPECT_THAT(table.columns[1].numbers, ElementsAre(2, 4, 6, 9));
  EXPECT_THAT(table.columns[2].numbers, ElementsAre(0, 2, 4, 7));
  EXPECT_EQ(table.columns[2].name, "x:2");
}

}  // namespace
}  // namespace takens
