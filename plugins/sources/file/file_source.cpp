#include "common/basics/messages.hpp"
#include "platform_names.hpp"
#include "preview.hpp"
#include "usability.hpp"

#include <sounding/plugin.hpp>

namespace sounding::file {
namespace {

constexpr int faults_shown = 5;

class FileSource {
 public:
  using Params = Reading;

  static About about() {
    Json arguments = schema_of<Reading>();
    arguments["properties"]["path"]["x-positional"] = true;
    return {.name = "file",
            .version = SOUNDING_VERSION,
            .summary = "Reads records that were collected elsewhere.",
            .commands = {{.name = "file preview",
                          .summary = "Show how a file of records will be read",
                          .arguments = arguments,
                          .only_reads = true}}};
  }

  static Task<Json> command(Call call, const Json& request) {
    Reading reading;
    read_into(request, reading);
    co_return preview(call, reading);
  }

  /// Looks through the first rows, so that a wrong or damaged file is refused before anything is
  /// sent.
  FileSource(Params params, const Setup& setup) : params_(std::move(params)), layouts_(setup.call) {
    constexpr int rows_checked = 10'000;
    FileRows rows(setup.call, layouts_, params_);
    RowReader reader(setup.call, rows);
    Usability usability(params_, rows);
    try {
      rows.each([&](const MappedRow& row, RowMemory& memory) {
        usability.add(reader.read(row, memory), row.line);
        if (usability.is_usable()) rows.skim_until(rows_checked);
      });
    } catch (const Failure& failure) {
      throw bad_param("/path", failure.message);
    }
    if (!usability.is_usable()) throw usability.refusal();
  }

  void collect(Call call) {
    int faults = 0;
    FileRows rows(call, layouts_, params_);
    RowReader reader(call, rows);
    Usability usability(params_, rows);
    PlatformNames platforms([&](const auto& visit) { rows.each_text(Meaning::platform, visit); });
    rows.each([&](const MappedRow& mapped, RowMemory& memory) {
      Row row = reader.read(mapped, memory);
      usability.add(row, mapped.line);
      if (!row.fault.empty() && ++faults <= faults_shown) {
        call.warn(Message("source_file.row_failed", "{}; it counts as a failed record",
                          at_line_of(params_, mapped.line, row.fault)));
      }
      const auto [name, is_news] = platforms.name_for(row.record.platform);
      if (is_news) {
        call.info(at_line_of(params_, mapped.line,
                             Message("source_file.platform_renamed", "'{}' is read as '{}'",
                                     row.record.platform, name)));
      }
      row.record.platform = name;
      call.emit(row.record);
    });
    // The file may have changed since it was checked.
    if (!usability.is_usable()) throw Failure(Status::invalid_input, usability.refusal().message);
    for (const Message& doubt : rows.doubts()) call.warn(labelled(params_.path, doubt));
    if (faults > faults_shown)
      call.warn(Message("source_file.invalid_rows", "{} rows in all are not valid", faults));
  }

 private:
  Params params_;
  Layouts layouts_;
};

}  // namespace
}  // namespace sounding::file

SOUNDING_PLUGIN(sounding::file::FileSource)
