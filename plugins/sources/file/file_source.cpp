#include "row_reader.hpp"

#include <sounding/plugin.hpp>

#include <fmt/core.h>

namespace sounding::file {
namespace {

constexpr int faults_shown = 5;

class FileSource {
 public:
  struct Params {
    std::string path;

    void declare(Fields& field) {
      field("path", path, "A JSON array or a JSON Lines file of records.").required().path();
    }
  };

  static About about() {
    return {.name = "file",
            .version = SOUNDING_VERSION,
            .summary = "Reads records that were collected elsewhere."};
  }

  /// Reads the file through once, so that a wrong or damaged one is refused before anything is
  /// sent.
  FileSource(const Params& params, const Setup& setup) : path_(params.path) {
    bool has_record = false;
    std::string first_fault = path_ + " has no rows";
    try {
      setup.call.each_row(file(),
                          [&, first = true](std::string_view row, std::uint64_t line) mutable {
                            if (has_record) return true;
                            const std::string_view fault = reader_.read(row, line).fault;
                            if (std::exchange(first, false)) first_fault = place_of(line, fault);
                            has_record = fault.empty();
                            return true;
                          });
    } catch (const Failure& failure) {
      throw bad_param("/path", failure.what());
    }
    if (!has_record) throw bad_param("/path", "there is no valid record. " + first_fault);
  }

  void collect(Call call) {
    int faults = 0;
    call.each_row(file(), [&](std::string_view text, std::uint64_t line) {
      const Row row = reader_.read(text, line);
      if (!row.fault.empty() && ++faults <= faults_shown) {
        call.warn(place_of(line, row.fault) + "; it counts as a failed record");
      }
      call.emit(row.record);
      return true;
    });
    if (faults > faults_shown) call.warn(fmt::format("{} rows in all are not valid", faults));
  }

 private:
  Json file() const { return {{"path", path_}}; }

  std::string place_of(std::uint64_t line, std::string_view fault) const {
    return fmt::format("{}:{}: {}", path_, line, fault);
  }

  std::string path_;
  RowReader reader_;
};

}  // namespace
}  // namespace sounding::file

SOUNDING_PLUGIN(sounding::file::FileSource)
