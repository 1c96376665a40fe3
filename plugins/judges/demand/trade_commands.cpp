#include "trade_commands.hpp"

#include "trade_editing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sounding::demand {
namespace {

constexpr std::size_t longest_trade_name = 40;

/// What `trade new` and `trade edit` change.
struct TradeChanges {
  Json file;
  std::optional<std::string> title;
  std::optional<std::string> offer;
  std::optional<std::string> guidance;
  Texts keyword;

  void declare(Fields& field) {
    field("file", file, "A YAML file with the keys to replace, as `trade show` prints them.")
        .with("type", "string")
        .document(definition_schema());
    field("title", title, "The trade's name in reports.");
    field("offer", offer, "What the trade sells, and to whom.");
    field("guidance", guidance, "What else the model should know of the trade.");
    field("keyword", keyword, "A word by which a brief is known to be of this trade.");
  }

  void apply(Trade& trade) const {
    Json definition = json_of(trade);
    if (file.is_object()) definition.update(file);
    trade = {.name = trade.name};
    read_into(definition, trade);
    if (title) trade.title = {*title, *title};
    trade.offer = offer.value_or(trade.offer);
    trade.guidance = guidance.value_or(trade.guidance);
    if (!keyword.empty()) trade.hints.general = keyword;
  }

  /// The argument that gave the part of the definition at `pointer`.
  std::string argument_at(const std::string& pointer) const {
    if (title && pointer.starts_with("/title")) return "/title";
    if ((offer && pointer == "/offer") || (guidance && pointer == "/guidance")) return pointer;
    return "/file" + pointer;
  }
};

struct NewTradeArguments : TradeChanges {
  std::optional<std::string> name;
  std::string from = general_trade;

  void declare(Fields& field) {
    field("name", name, "Its name in commands and configs. Default: one made from its title.")
        .positional();
    field("from", from, "The trade to start from a copy of.");
    TradeChanges::declare(field);
  }
};

struct TradeName {
  std::string name;

  void declare(Fields& field) { field("name", name, "The trade.").required().positional(); }
};

struct EditTradeArguments : TradeChanges {
  TradeName trade;
  std::optional<std::string> revision;

  void declare(Fields& field) {
    trade.declare(field);
    TradeChanges::declare(field);
    field("revision", revision, "Refuse the edit unless the trade is still at this revision.");
  }
};

Failure changed_meanwhile() {
  return bad_param("/revision", Message("judge_demand.trade_changed",
                                        "someone else has changed this trade meanwhile. Look at it "
                                        "again before you save"));
}

Json described_trade(const StoredTrade& stored, std::string text) {
  Json json = trade_summary(stored);
  json.update({{"revision", stored.revision()},
               {"definition", json_of(stored.trade)},
               {"text", std::move(text)}});
  return json;
}

void check_trade(const Trade& trade, const TradeChanges& given, const TradeStore& store) {
  if (const std::optional<TradeFault> fault = fault_in_definition(trade))
    throw bad_param(given.argument_at(fault->pointer), fault->message);
  for (const StoredTrade& other : store.all()) {
    if (other.trade.name == trade.name || other.trade.title.zh != trade.title.zh) continue;
    throw bad_param(
        given.argument_at("/title/zh"),
        Message("judge_demand.title_taken",
                "another trade is called '{}'. Give this one a title of its own", trade.title.zh));
  }
}

Json save_trade(Call call, const Trade& trade, const StoredTrade& before) {
  const TradeStore store(call);
  if (!store.save(trade, before)) throw changed_meanwhile();
  const Message saved = Message(
      "judge_demand.trade_saved",
      "The trade '{0}' is saved in this workspace. Use it with: sounding brief new --trade {0}",
      trade.name);
  return described_trade(store.get(trade.name, "/name"), call.translate(saved));
}

void check_new_name(const std::string& name, const TradeStore& store) {
  if (name.empty() || name.size() > longest_trade_name || slug_of(name, '-') != name) {
    throw bad_param("/name", Message("judge_demand.bad_trade_name",
                                     "a trade's name has up to {} small letters, digits and "
                                     "hyphens, such as dental-care",
                                     longest_trade_name));
  }
  if (const auto stored = store.find(name); stored && !stored->is_removed()) {
    throw bad_param(
        "/name",
        Message("judge_demand.trade_exists",
                "there is a trade '{0}' already. Change it with `sounding trade edit {0}`", name));
  }
}

/// Not that of a removed trade either, whose briefs would turn to the new one.
std::string unused_name(const Words& title, const TradeStore& store) {
  std::string name = slug_of(title.en, '-');
  for (int number = 1; name.empty() || store.find(name); ++number)
    name = fmt::format("trade-{}", number);
  return name;
}

Json new_trade(Call call, const Json& request) {
  NewTradeArguments given;
  read_into(request, given);
  const TradeStore store(call);
  if (given.name) check_new_name(*given.name, store);
  Trade trade = store.get(given.from, "/from").trade;
  trade.name = given.name.value_or("");
  trade.title = {trade.name, trade.name};
  // With the original's keywords, the copy would be chosen for the original's briefs.
  trade.hints.services.clear();
  trade.hints.general.clear();
  given.apply(trade);
  const StoredTrade before =
      given.name.has_value() ? store.find(*given.name).value_or(StoredTrade()) : StoredTrade();
  complete_trade(trade, before.trade);
  check_trade(trade, given, store);
  if (!given.name) trade.name = unused_name(trade.title, store);
  return save_trade(call, trade, before);
}

Json edit_trade(Call call, const Json& request) {
  EditTradeArguments given;
  read_into(request, given);
  const TradeStore store(call);
  const StoredTrade before = store.get(given.trade.name, "/name");
  if (given.revision && *given.revision != before.revision()) throw changed_meanwhile();
  Trade trade = before.trade;
  given.apply(trade);
  complete_trade(trade, before.trade);
  check_trade(trade, given, store);
  return save_trade(call, trade, before);
}

Json remove_trade(Call call, const std::string& name) {
  const TradeStore store(call);
  const StoredTrade before = store.get(name, "/name");
  if (!before.is_in_workspace) {
    throw bad_param(
        "/name",
        Message("judge_demand.trade_is_file",
                "the trade '{}' comes from a plugin folder, and has no edits to remove", name));
  }
  if (!store.remove(before)) throw changed_meanwhile();
  const Message done =
      before.has_file
          ? Message("judge_demand.trade_restored", "The trade '{}' is as its file has it.", name)
          : Message("judge_demand.trade_removed",
                    "The trade '{}' is removed. The briefs that have it go on working.", name);
  return {{"name", name}, {"text", call.translate(done)}};
}

Message origin_in_words(const StoredTrade& stored) {
  if (!stored.is_in_workspace) return Message("judge_demand.from_file", "from a plugin folder");
  if (stored.has_file) return Message("judge_demand.edited_here", "edited in this workspace");
  return Message("judge_demand.made_here", "made in this workspace");
}

Json list_trades(Call call) {
  Json trades = Json::array();
  Json rows = Json::array();
  for (const StoredTrade& stored : TradeStore(call).all()) {
    trades.push_back(trade_summary(stored));
    rows.push_back(Texts{stored.trade.name, title_for_reader(call, stored.trade.title),
                         call.translate(origin_in_words(stored))});
  }
  return {{"trades", trades}, {"text", Json::array({Json{{"rows", rows}}})}};
}

}  // namespace

Json trade_summary(const StoredTrade& stored) {
  const char* own = stored.has_file ? "edited" : "workspace";
  return {{"name", stored.trade.name},
          {"title", Phrase{stored.trade.title.en, stored.trade.title.zh}},
          {"origin", stored.is_in_workspace ? own : "file"}};
}

std::string title_for_reader(Call call, const Words& title) {
  const Message any = Message("judge_demand.draft", "draft");
  return call.translate(any) == call.translate(any, "zh") ? title.zh : title.en;
}

std::vector<Command> trade_commands() {
  return {{"trade new", "Make a trade from a copy of another", schema_of<NewTradeArguments>()},
          {"trade edit", "Change a trade in this workspace", schema_of<EditTradeArguments>()},
          {"trade remove", "Remove a trade, or the edits to one that comes from a file",
           schema_of<TradeName>()},
          {.name = "trade show",
           .summary = "Print a trade as YAML",
           .arguments = schema_of<TradeName>(),
           .only_reads = true},
          {.name = "trade list",
           .summary = "List the trades",
           .arguments = Fields().schema(),
           .only_reads = true}};
}

Json obey_trade_command(Call call, const Json& request) {
  const std::string command = request["command"];
  if (command == "trade new") return new_trade(call, request);
  if (command == "trade edit") return edit_trade(call, request);
  if (command == "trade remove") return remove_trade(call, request["name"]);
  if (command == "trade list") return list_trades(call);
  const StoredTrade stored = TradeStore(call).get(request["name"], "/name");
  return described_trade(stored, trade_yaml(json_of(stored.trade)));
}

}  // namespace sounding::demand
