#include "reply.hpp"

#include <fmt/format.h>

#include <string_view>
#include <vector>

namespace sounding::bench {
namespace {

// Synthetic, about made-up brands, and 1.6 KB long. It is written as the inside of a JSON string.
constexpr std::string_view answer =
    R"(如果预算在三十万元左右，又以家庭出行为主，可以重点看下面三款纯电SUV。\n\n)"
    R"(### 1. 远岚V7\n)"
    R"(- **续航**：标称里程七百公里，冬季高速大约打七折，一周通勤充一次电就够。\n)"
    R"(- **空间**：轴距接近三米，第二排十分宽敞，放下婴儿车后还能装两个行李箱。\n)"
    R"(- **不足**：车身偏宽，在老小区停车需要多一点耐心。\n\n)"
    R"(### 2. 星渡S6\n)"
    R"(- **补能**：支持高压快充，十五分钟可以补充三百公里，自建充电站覆盖主要高速。\n)"
    R"(- **驾驶**：底盘扎实，辅助驾驶在城市快速路上表现稳定，适合经常跑长途的人。\n)"
    R"(- **不足**：后排坐垫略短，选装之后价格上涨明显。\n\n)"
    R"(### 3. 青川M5\n)"
    R"(- **价格**：入门版配置已经齐全，保养和保险费用在同级别里较低。\n)"
    R"(- **座舱**：语音助手反应快，老人和孩子都容易上手。\n)"
    R"(- **不足**：高速风噪偏大，售后网点主要集中在一二线城市。\n\n)"
    R"(### 怎么选\n)"
    R"(| 需求 | 推荐 |\n|---|---|\n| 全家出游 | 远岚V7 |\n| 经常长途 | 星渡S6 |\n)"
    R"(| 控制预算 | 青川M5 |\n\n)"
    R"(总的来说，看重大空间和长续航可以优先考虑**远岚V7**；家里装不了充电桩，星渡S6会更省心。)"
    R"(建议带上家人分别试驾，重点感受第二排的舒适度，再向门店确认电池质保的条件、交付时间和)"
    R"(当月的置换补贴。如果不急着用车，也可以等到年底再看，那时新款陆续上市，老款往往会有)"
    R"(更实在的折扣和赠品。各地优惠差别较大，最终请以官方公布的配置和报价为准。)";

constexpr std::string_view identity =
    R"("id":"chatcmpl-0123456789abcdef","created":1767225600,"model":"bench")";
constexpr std::string_view usage =
    R"("usage":{"prompt_tokens":16,"completion_tokens":420,"total_tokens":436})";

/// The answer in equal pieces, none of which splits a character or an escape.
std::vector<std::string_view> pieces_of_answer(std::size_t count) {
  std::vector<std::string_view> pieces;
  std::size_t start = 0;
  for (std::size_t piece = 1; piece <= count; ++piece) {
    std::size_t end = answer.size() * piece / count;
    while (end > 0 && end < answer.size() &&
           ((answer[end] & 0xC0) == 0x80 || answer[end - 1] == '\\')) {
      ++end;
    }
    pieces.push_back(answer.substr(start, end - start));
    start = end;
  }
  return pieces;
}

std::string event(std::string_view data) {
  const std::string text = fmt::format("data: {}\n\n", data);
  return fmt::format("{:x}\r\n{}\r\n", text.size(), text);
}

std::string chunk_event(std::string_view members) {
  return event(fmt::format(R"({{{},"object":"chat.completion.chunk",{}}})", identity, members));
}

}  // namespace

Reply whole_reply() {
  const std::string body = fmt::format(
      R"({{{},"object":"chat.completion","choices":[{{"index":0,)"
      R"("message":{{"role":"assistant","content":"{}"}},"finish_reason":"stop"}}],{}}})",
      identity, answer, usage);
  return {fmt::format(
      "HTTP/1.1 200 OK\r\nContent-Type: application/json\r\nContent-Length: {}\r\n\r\n{}",
      body.size(), body)};
}

Reply streamed_reply(std::size_t chunks) {
  Reply reply{
      "HTTP/1.1 200 OK\r\nContent-Type: text/event-stream\r\nTransfer-Encoding: chunked\r\n\r\n"};
  for (const std::string_view piece : pieces_of_answer(chunks)) {
    reply.bytes += chunk_event(fmt::format(
        R"("choices":[{{"index":0,"delta":{{"content":"{}"}},"finish_reason":null}}])", piece));
  }
  reply.opening = reply.bytes.size();
  reply.bytes += chunk_event(
      fmt::format(R"("choices":[{{"index":0,"delta":{{}},"finish_reason":"stop"}}],{})", usage));
  reply.bytes += event("[DONE]") + "0\r\n\r\n";
  return reply;
}

}  // namespace sounding::bench
