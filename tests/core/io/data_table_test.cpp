#include "core/io/data_table.hpp"

#include "tests/support/scenes.hpp"

namespace carom {
namespace {

TEST(DataTables, ARowIsSkippedOnlyIfAChosenCellIsEmptyWhateverTheDelimiter) {
  for (const char delimiter : {'\t', ',', ';'}) {
    std::string text = "mass\nt|vx|y\n0||5\n0.1|1|6\n|2|7\n0.3|3|8\n0.4||9\n";
    std::ranges::replace(text, '|', delimiter);
    const DataTable table(text);
    EXPECT_EQ(table.points(0, 1), (std::vector<Vec2>{{0.1, 1}, {0.3, 3}})) << text;
    EXPECT_EQ(table.points(0, table.column_named("y")),
              (std::vector<Vec2>{{0, 5}, {0.1, 6}, {0.3, 8}, {0.4, 9}}))
        << text;
  }
}

TEST(DataTables, ColumnsAreFoundAsPeopleHeadThem) {
  for (const char* text :
       {"Time (s),Y (m)\r\n0.5,2\r\n", "# time y\n0.5 2\n", "time (s)  y (m)\n0,5  2\n",
        "Run 1\n\n\"time\";\"y\";note\n0,5;2;fine\n;;\n", "name,time/s,y/m\nfirst,0.5,2\n",
        "time,y\ns,m\n0.5,2\n", "time,y\n# measured on Monday\n0.5,2\n",
        "Run 1 of 3 2026\ntime,y\n0.5,2\n"}) {
    const DataTable table(text);
    EXPECT_EQ(table.points(table.column_named("time"), table.column_named("y")),
              (std::vector<Vec2>{{0.5, 2}}))
        << text;
  }
  EXPECT_EQ(DataTable("1,2,3\n").column_named("3"), 2);
}

TEST(DataTables, HeadingsThatDoNotLineUpAreNotUsed) {
  for (const char* text :
       {"t / s  y / m  v / m/s\n0 2 1\n", "Time  Position x  y\n0 2 1\n", "t y\n1 0 2\n"})
    EXPECT_THROW(DataTable(text).column_named("y"), InputError) << text;
}

TEST(DataTables, AWordMattersOnlyInAColumnThatIsUsed) {
  const DataTable table("t,x,y\n0,1,2\n1,lost,3\n");
  EXPECT_EQ(table.points(0, 2).size(), 2);
  EXPECT_THROW(table.points(0, 1), InputError);
  EXPECT_THROW(table.column_named("z"), InputError);
  EXPECT_THROW(DataTable("only words\n1\n"), InputError);
}

}  // namespace
}  // namespace carom
