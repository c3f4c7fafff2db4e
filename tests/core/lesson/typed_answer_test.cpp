#include "core/lesson/typed_answer.hpp"

#include "tests/support/scenes.hpp"

namespace carom {
namespace {

struct Typed {
  std::string_view text;
  std::string_view unit;
  double value = 0;
};

TEST(TypedAnswers, AreReadAsPeopleTypeThem) {
  for (const auto& [text, unit, value] : std::initializer_list<Typed>{{"1.5", "m", 1.5},
                                                                      {"1,5", "m", 1.5},
                                                                      {" ,5 ", "", 0.5},
                                                                      {"3e-2", "m", 0.03},
                                                                      {"3E2", "m", 300},
                                                                      {"2*pi", "s", 2 * kPi},
                                                                      {"2π", "s", 2 * kPi},
                                                                      {"2 pi", "", 2 * kPi},
                                                                      {"1/3", "", 1.0 / 3},
                                                                      {"−4", "", -4},
                                                                      {"+4", "", 4},
                                                                      {"sqrt(2)", "", std::sqrt(2)},
                                                                      {"√2", "", std::sqrt(2)},
                                                                      {"3 × 10^8", "m/s", 3e8},
                                                                      {"3x10⁻²", "m", 0.03},
                                                                      {"2**3", "", 8},
                                                                      {"1 234,5", "", 1234.5},
                                                                      {"1,234.5", "", 1234.5},
                                                                      {"1.234,5", "", 1234.5},
                                                                      {"v = 3 m/s", "m/s", 3},
                                                                      {"≈ 3", "", 3},
                                                                      {"15 cm", "m", 0.15},
                                                                      {"15cm", "m", 0.15},
                                                                      {"1,5 km", "m", 1500},
                                                                      {"2 m", "m", 2},
                                                                      {"250 ms", "s", 0.25},
                                                                      {"2 min", "s", 120},
                                                                      {"36 km/h", "m/s", 10},
                                                                      {"9.8 m/s^2", "m/s²", 9.8},
                                                                      {"9.8 m s^-2", "m/s²", 9.8},
                                                                      {"9.8 N/kg", "m/s²", 9.8},
                                                                      {"500 g", "kg", 0.5},
                                                                      {"2 kJ", "J", 2000},
                                                                      {"3 N·m", "J", 3},
                                                                      {"30°", "°", 30},
                                                                      {"30 deg", "°", 30},
                                                                      {"pi/2 rad", "°", 90},
                                                                      {"sin(30°)", "", 0.5},
                                                                      {"50%", "", 0.5},
                                                                      {"12 ms^-1", "m/s", 12},
                                                                      {"1.43.", "", 1.43},
                                                                      {"4 apples", "apples", 4},
                                                                      {"١٫٥", "m", 1.5},
                                                                      {"１．５", "m", 1.5}}) {
    for (const char mark : {'.', ','}) {
      const std::vector<double> readings = read_answer(text, unit, mark).readings;
      EXPECT_EQ(readings.size(), 1U) << text;
      EXPECT_NEAR(readings.empty() ? kInfinity : readings[0], value, 1e-12 * std::abs(value))
          << text;
    }
  }
}

TEST(TypedAnswers, HaveTwoReadingsWhereAMarkCouldBeEither) {
  EXPECT_EQ(read_answer("1,500", "", '.').readings, (std::vector{1500.0, 1.5}));
  EXPECT_EQ(read_answer("1,500", "", ',').readings, std::vector{1.5});
  EXPECT_EQ(read_answer("1.500", "", '.').readings, std::vector{1.5});
  EXPECT_EQ(read_answer("1.500", "", ',').readings, (std::vector{1.5, 1500.0}));
}

TEST(TypedAnswers, AreAlsoReadAsACalculatorWouldReadThem) {
  for (const auto& [text, unit, value] :
       std::initializer_list<Typed>{{"3000*sin(10 + 20)", "N", 1500},
                                    {"sin(pi/6)", "", 0.5},
                                    {"asin(sin(30))", "°", 30},
                                    {"2*asin(0.5)", "°", 60},
                                    {"pi/6", "°", 30},
                                    {"log(100)", "", 2},
                                    {"1·43", "s", 1.43},
                                    {"2·3", "", 6}}) {
    const double wanted = value;
    EXPECT_TRUE(std::ranges::any_of(read_answer(text, unit, '.').readings, [&](double each) {
      return std::abs(each / wanted - 1) < 1e-12;
    })) << text;
  }
}

TEST(TypedAnswers, ThatCannotBeReadGiveNothing) {
  for (const std::string& text : std::initializer_list<std::string>{
           "", " ", "about three", "1.2.3", "1 2", "3 +", "1/0", "sqrt(-1)", "nan", "1/2pi",
           "range", "t", "m", "\xFF", std::string(201, '1')})
    EXPECT_TRUE(read_answer(text, "m", '.').readings.empty()) << text;
  for (const std::string_view text : {"3 s", "3 kg", "3 m/s", "3°"}) {
    EXPECT_TRUE(read_answer(text, "m", '.').readings.empty()) << text;
    EXPECT_TRUE(read_answer(text, "m", '.').has_wrong_unit) << text;
  }
}

}  // namespace
}  // namespace carom
