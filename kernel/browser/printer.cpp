#include "browser/printer.hpp"

#include "base/os.hpp"
#include "browser/profile.hpp"
#include "browser/program.hpp"

#include <sounding/digest.hpp>
#include <sounding/failure.hpp>

#include <fmt/format.h>

#include <random>

namespace sounding::browser {
namespace {

// English only: a script.
constexpr const char* once_drawn = R"(
  Promise.all([document.fonts.ready, ...Array.from(document.images, (image) => image.decode())])
    .then(() => document.body.innerText.trim() !== ""))";

/// For the data of a browser that is used once.
struct PrinterFolder {
  explicit PrinterFolder(const Program& program)
      : path(make_private(place_for(program) / fmt::format("sounding-print-{:08x}{:08x}",
                                                           std::random_device()(),
                                                           std::random_device()()))) {}
  PrinterFolder(const PrinterFolder&) = delete;
  PrinterFolder& operator=(const PrinterFolder&) = delete;
  ~PrinterFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  /// A snap has a /tmp of its own, which this process could not clean.
  static std::filesystem::path place_for(const Program& program) {
    const std::filesystem::path home = os::variable("HOME");
    if (program.snap.empty() || home.empty()) return std::filesystem::temp_directory_path();
    return home / "snap" / program.snap / "common";
  }

  std::filesystem::path path;
};

Launch printer_launch(const Program& program, const std::filesystem::path& data) {
  Launch launch;
  launch.program = program.file;
  launch.log_file = data / "sounding-browser.log";
  launch.opens_own_window = false;
  launch.arguments = {"--remote-debugging-pipe",
                      "--user-data-dir=" + data.string(),
                      "--headless",
                      "--disable-gpu",
                      "--no-first-run",
                      "--no-startup-window",
                      "--window-size=1280,900",
                      "--password-store=basic",
                      "--disable-background-networking",
                      "--disable-component-update",
                      "--disable-extensions",
                      "--no-proxy-server",
                      "--host-resolver-rules=MAP * ~NOTFOUND"};
  if (os::is_root()) launch.arguments.emplace_back("--no-sandbox");
  return launch;
}

Task<> ready_for_printing(Page& page) {
  page.origins.emplace();
  const bool has_started = co_await page.attach();
  if (!has_started) {
    throw Failure(Status::blocked,
                  Message("browser.not_started", "the browser did not start: {} {}",
                          page.launch().program.string(), page.process().last_words()));
  }
  const Json fonts = co_await page.ask_agent("fonts", Json::object());
  if (!fonts.is_object() || fonts["chinese"] != true) {
    throw Failure(Status::blocked,
                  Message("browser.cannot_print_chinese",
                          "the browser has no Chinese font, so a PDF would show boxes in place of "
                          "Chinese. Install one, as with `sudo apt install fonts-noto-cjk`."));
  }
}

Task<> load_for_printing(Page& page, std::string html) {
  // So that the page's script measures what will be printed.
  const Json paper = {{"media", "print"}};
  co_await page.command("Emulation.setEmulatedMedia", paper);
  const Json frames = co_await page.command("Page.getFrameTree");
  Json content = {{"frameId", frames["frameTree"]["frame"]["id"]}, {"html", std::move(html)}};
  co_await page.command("Page.setDocumentContent", std::move(content));
  const Json question = {{"expression", once_drawn}, {"awaitPromise", true}};
  Json drawn = co_await page.command("Runtime.evaluate", question);
  if (drawn.contains("exceptionDetails")) {
    throw Failure(Status::invalid_input,
                  Message("browser.bad_picture", "a picture on the page to print cannot be shown"));
  }
  if (drawn["result"]["value"] != true)
    throw Failure(Status::invalid_input,
                  Message("browser.blank_page", "the page to print is blank"));
}

}  // namespace

Task<std::string> print_as_pdf(Loop& loop, std::string program, Json action) {
  const Program found = find_browser(program);
  const PrinterFolder folder(found);
  Page page(loop, printer_launch(found, folder.path));
  co_await ready_for_printing(page);
  std::string html = action.at("html");
  co_await load_for_printing(page, std::move(html));
  const Json options = {{"preferCSSPageSize", true},
                        {"printBackground", true},
                        {"generateTaggedPDF", true},
                        {"generateDocumentOutline", true},
                        {"displayHeaderFooter", action.contains("footer")},
                        {"headerTemplate", "<span></span>"},
                        {"footerTemplate", action.value("footer", "")}};
  const Json printed = co_await page.command("Page.printToPDF", options);
  co_await page.close();
  co_return decode_base64(printed.at("data").get_ref<const std::string&>());
}

Task<> check_printer(Loop& loop, std::string program) {
  const Program found = find_browser(program);
  const PrinterFolder folder(found);
  Page page(loop, printer_launch(found, folder.path));
  co_await ready_for_printing(page);
  co_await page.close();
}

}  // namespace sounding::browser
