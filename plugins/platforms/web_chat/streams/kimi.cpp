// Connect frames: a byte of flags, a big-endian length of four bytes, then JSON.

#include "reading.hpp"

#include <algorithm>

namespace sounding::web_chat::streams {
namespace {

constexpr std::size_t header_size = 5;
constexpr char trailer_flag = 2;

struct Block {
  std::string id;
  std::string content;
};

void take_part(const Value& message, const std::string& part, std::vector<Block>& blocks) {
  const std::string_view mask = message["mask"].text();
  if (mask != "block." + part && mask != "block." + part + ".content") return;
  const std::string_view id = message["block"]["id"].text();
  if (blocks.empty() || (!id.empty() && id != blocks.back().id)) {
    expect(std::ranges::find(blocks, id, &Block::id) == blocks.end());
    blocks.emplace_back().id = id;
  }
  std::string& content = blocks.back().content;
  const std::string& more = message["block"][part]["content"].required_text();
  if (message["op"].text() == "append") {
    content += more;
  } else {
    // Other text could as well be a further block as a correction.
    expect(message["op"].text() == "set" && more.starts_with(content));
    content = more;
  }
}

}  // namespace

Heard read_kimi(std::string_view bytes) {
  std::vector<Block> text;
  std::vector<Block> thinking;
  bool done = false;
  bool failed = false;
  while (bytes.size() >= header_size) {
    expect(bytes[0] == 0 || bytes[0] == trailer_flag);
    std::size_t size = 0;
    for (const char byte : bytes.substr(1, 4)) size = size << 8U | static_cast<unsigned char>(byte);
    if (size > bytes.size() - header_size) break;
    const Value message = parse(bytes.substr(header_size, size));
    bytes.remove_prefix(header_size + size);
    expect(message.present);
    take_part(message, "text", text);
    take_part(message, "think", thinking);
    done = done || message["done"].present;
    failed = failed || message["error"].present;
  }
  Heard heard;
  for (const Block& block : text) add_paragraph(heard.text, block.content);
  for (const Block& block : thinking) add_paragraph(heard.thinking, block.content);
  if (done && !failed && bytes.empty()) heard.ending = Heard::Ending::finished;
  return heard;
}

}  // namespace sounding::web_chat::streams
