#include "core/io/trajectory_reader.hpp"

#include <fmt/format.h>

#include "core/base/diagnostic.hpp"
#include "core/base/words.hpp"
#include "core/io/trajectory_columns.hpp"

namespace carom {
namespace {

/// Of a time or an id.
constexpr double kLargestKey = 1e15;

class TrajectoryReader {
 public:
  explicit TrajectoryReader(std::string bytes)
      : text_(plain_text(std::move(bytes))), records_(records_of(text_)) {}

  Trajectory read() {
    refuse_other_files();
    columns_ = columns_of(records_);
    while (!records_.empty() && is_filler(records_.back())) records_.pop_back();
    const TrajectoryColumns::State& state = columns_.states.begin()->second;
    result_ = {.has_header = columns_.has_header,
               .has_ids = columns_.id || columns_.states.size() > 1,
               .has_z = state[2].has_value(),
               .has_velocities = state[3].has_value(),
               .has_orientation = columns_.has_orientation()};
    for (at_ = columns_.first_row; at_ < records_.size(); ++at_)
      if (!is_filler(records_[at_]) && split_record()) read_record();
    if (columns_.is_id_an_index) drop_row_numbers();
    share_precision();
    const auto key = [](const TrajectoryRow& row) { return std::pair(row.time, row.id); };
    if (!std::ranges::is_sorted(result_.rows, {}, key))
      std::ranges::stable_sort(result_.rows, {}, key);
    return std::move(result_);
  }

 private:
  [[noreturn]] void refuse(const std::string& cause, const std::string& remedy = {}) const {
    throw InputError(at_line(records_[at_].line), Problem::Syntax, cause, remedy);
  }

  bool is_last() const { return at_ + 1 == records_.size(); }

  void refuse_other_files() const {
    if (std::ranges::all_of(records_, is_filler) && text_.find('x') == std::string::npos)
      throw InputError({}, Problem::Syntax, "the file is empty",
                       "it needs the header time,id,x,y,z,vx,vy,vz and rows under it");
    if (text_.starts_with("PK\x03\x04") || text_.starts_with("\xD0\xCF"))
      throw InputError({}, Problem::Syntax, "this is a spreadsheet's own format", "save it as CSV");
  }

  /// Returns false for a footer. R's tables have a first column of row names, with no heading.
  bool split_record() {
    const std::string_view text = records_[at_].text;
    split_cells(text, columns_.delimiter, cells_);
    if (const std::string_view first = bare_cell(cells_[0]);
        is_last() && cells_.size() < columns_.width && !reading_of(first) &&
        !reading_of(std::string(first.substr(0, 2)) + "0"))
      return false;
    while (cells_.size() > columns_.width && bare_cell(cells_.back()).empty()) cells_.pop_back();
    if (cells_.size() == columns_.width + 1 && text.starts_with('"') &&
        std::ranges::count(text, '"') == 2)
      cells_.erase(cells_.begin());
    if (cells_.size() > columns_.width && !is_header(records_[at_]))
      refuse(fmt::format("there are {} cells under a header of {}", cells_.size(), columns_.width),
             columns_.delimiter == ',' ? "with decimal commas, put semicolons between cells"
                                       : "give each column a heading");
    return true;
  }

  std::string_view cell_at(std::size_t place) const {
    return place < cells_.size() ? bare_cell(cells_[place]) : std::string_view();
  }

  /// Returns false if the record is a header again, or is the last and breaks off.
  bool read_cell(std::size_t place, std::string_view name, double& value, Rounding& rounding) {
    const std::string_view cell = cell_at(place);
    const std::optional<Reading> reading = reading_of(cell);
    const bool is_key = place == columns_.time || place == columns_.id;
    if (reading && (!is_key || std::abs(reading->value) < kLargestKey)) {
      value = reading->value;
      rounding.include(*reading);
      return true;
    }
    if (!reading && is_header(records_[at_])) return false;
    if (!reading && is_last()) {
      result_.cut_line = records_[at_].line;
      return false;
    }
    if (cell.empty()) refuse(fmt::format("{} is missing", name), "every row needs all its numbers");
    refuse(fmt::format("{} is \"{}\", which is not a number", name, printable(cell)));
  }

  bool read_state(const TrajectoryColumns::State& state, TrajectoryRow& row) {
    // Video analysis takes velocities as differences, so its first row has none.
    if (result_.rows.empty() && state[3] && cell_at(*state[3]).empty() && !is_last())
      result_.has_velocities = false;
    for (int i = 0; i < (result_.has_velocities ? 6 : 3); ++i)
      if (state[i] &&
          !read_cell(*state[i], kStateNames[i], (i < 3 ? row.position : row.velocity)[i % 3],
                     i < 3 ? result_.of_positions : result_.of_velocities))
        return false;
    return !result_.has_orientation || read_turning(state, row);
  }

  /// A row may leave these empty, as a ball's may.
  bool read_turning(const TrajectoryColumns::State& state, TrajectoryRow& row) {
    std::array<double, kStateNames.size()> numbers{};
    numbers.fill(std::numeric_limits<double>::quiet_NaN());
    const bool is_given = !cell_at(*state[kFirstOfOrientation]).empty();
    for (std::size_t i = kFirstOfOrientation; is_given && i < state.size(); ++i)
      if (!read_cell(*state[i], kStateNames[i], numbers[i],
                     i < kFirstOfSpin ? result_.of_orientations : result_.of_spins))
        return false;
    const auto vector_at = [&](std::size_t first) {
      return Vec3(numbers[first], numbers[first + 1], numbers[first + 2]);
    };
    row.orientation = {numbers[kFirstOfOrientation], vector_at(kFirstOfOrientation + 1)};
    row.spin = kDegree * vector_at(kFirstOfSpin);
    return true;
  }

  /// Video analysis leaves a frame's positions empty where it lost sight of the object.
  bool is_untracked() const {
    return std::ranges::all_of(columns_.states,
                               [&](const auto& numbered) {
                                 return cell_at(*numbered.second[0]).empty() &&
                                        cell_at(*numbered.second[1]).empty();
                               }) &&
           reading_of(cell_at(*columns_.time)) && (!is_last() || cells_.size() == columns_.width);
  }

  void read_record() {
    if (is_untracked()) return void(++result_.empty_rows);
    TrajectoryRow row{.line = records_[at_].line};
    double id = 0;
    Rounding of_ids;
    if (!read_cell(*columns_.time, "time", row.time, result_.of_times) ||
        (columns_.id && !read_cell(*columns_.id, "id", id, of_ids)))
      return;
    if (id != std::floor(id))
      refuse(fmt::format("the id {} is not a whole number", id), "check the order of the columns");
    for (const auto& [number, state] : columns_.states) {
      row.id = columns_.id ? static_cast<std::int64_t>(id) : result_.has_ids ? number : 0;
      if (!read_state(state, row)) return;
      result_.rows.push_back(row);
    }
    const std::string_view text = records_[at_].text;
    if (text.data() + text.size() == text_.data() + text_.size()) result_.open_line = row.line;
  }

  /// A body that spins on the spot has the position 0, which is as exact as the rest of its row.
  void share_precision() {
    const std::array groups{&result_.of_positions, &result_.of_velocities, &result_.of_orientations,
                            &result_.of_spins};
    Reading finest;
    for (const Rounding* group : groups)
      finest = {0, std::max(finest.digits, group->digits),
                std::max(finest.decimals, group->decimals)};
    for (Rounding* group : groups)
      if (!group->has_fixed_decimals()) group->include(finest);
  }

  void drop_row_numbers() {
    std::vector<TrajectoryRow>& rows = result_.rows;
    const auto repeats = [](const TrajectoryRow& a, const TrajectoryRow& b) {
      return b.id <= a.id;
    };
    if (rows.empty() || rows.front().time == rows.back().time ||
        std::ranges::adjacent_find(rows, repeats) != rows.end())
      return;
    result_.has_ids = false;
    for (TrajectoryRow& row : rows) row.id = 0;
  }

  std::string text_;
  std::vector<Record> records_;
  std::size_t at_ = 0;
  TrajectoryColumns columns_;
  RawCells cells_;
  Trajectory result_;
};

}  // namespace

Trajectory read_trajectory(std::string bytes) {
  return TrajectoryReader(std::move(bytes)).read();
}

}  // namespace carom
