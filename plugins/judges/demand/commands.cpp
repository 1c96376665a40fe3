#include "commands.hpp"

#include "brief_store.hpp"
#include "brief_text.hpp"
#include "drafting.hpp"
#include "model_drafting.hpp"
#include "trade_commands.hpp"

#include <algorithm>

namespace sounding::demand {
namespace {

struct NewArguments {
  std::optional<std::string> text;
  std::optional<std::string> trade;
  std::optional<std::string> llm;
  std::optional<std::string> from;
  Texts service;
  Texts region;
  Texts condition;
  Texts search_word;
  Texts clear;

  void declare(Fields& field) {
    Texts names;
    for (const BriefField& each : brief_fields) names.emplace_back(each.name);
    field("text", text, "What you offer, where and to whom, in your own words.").positional();
    field("trade", trade, "The trade. Default: one that clearly fits the text, else general.");
    field("llm", llm, "A model to read the text: a preset, or one of --config's models.").model();
    field("from", from, "A draft to amend, or a version to revise.");
    field("service", service, "A service that you offer, in place of those found.");
    field("region", region, "A place that you serve, in place of those found.");
    field("condition", condition, "A condition on customers, in place of those found.");
    field("search_word", search_word, "Words to search for, in place of those found.");
    field("clear", clear, "A field to empty: service, region, conditions or search_words.")
        .with("items", {{"type", "string"}, {"enum", names}});
  }
};

Json id_argument(const char* name, const char* help) {
  Fields field;
  std::string id;
  field(name, id, help).required().positional();
  return field.schema();
}

/// A value that was found before keeps its quote.
void replace_items(Items& items, const Texts& values, const std::string& statement,
                   const std::string& argument) {
  if (values.empty()) return;
  const Items before = std::exchange(items, {});
  for (const std::string& typed : values) {
    const std::string value(trim(typed));
    if (value.empty() || has_control_character(value)) {
      throw bad_param('/' + argument,
                      Message("judge_demand.blank_item",
                              "each {} must be one line that is not blank", argument));
    }
    const auto found = std::ranges::find(before, value, &Item::value);
    const bool is_kept = found != before.end() && found->origin != "trade";
    add_item(items, is_kept ? *found : Item{value, find_quote(statement, value), "merchant"});
  }
}

void amend(Brief& brief, const NewArguments& given, const Wording& wording) {
  for (const auto& [field, items] : brief_fields) {
    if (std::ranges::count(given.clear, field) > 0) (brief.*items).clear();
  }
  replace_items(brief.service, given.service, brief.statement, "service");
  replace_items(brief.region, given.region, brief.statement, "region");
  replace_items(brief.conditions, given.condition, brief.statement, "condition");
  replace_items(brief.search_words, given.search_word, brief.statement, "search_word");
  for (Item& region : brief.region) {
    if (std::ranges::count(wording.everywhere, region.value) > 0) region.value = everywhere;
    if (std::ranges::count(wording.nearby, region.value) > 0) {
      throw bad_param("/region", Message("judge_demand.not_a_place",
                                         "'{}' names no place. Give its name", region.value));
    }
  }
  suggest_searches(brief, wording);
}

void check_size(const Brief& brief) {
  const auto is_long = [](const Item& item) {
    return count_code_points(item.value) > longest_value;
  };
  for (const auto& [field, items] : brief_fields) {
    if ((brief.*items).size() <= most_items && std::ranges::none_of(brief.*items, is_long))
      continue;
    throw bad_param("/text", Message("judge_demand.field_too_large",
                                     "a brief's {} may have {} items of {} characters each",
                                     field_title(field), most_items, longest_value));
  }
}

/// The brief that `from` names, or an empty one where there is new text to read.
Brief starting_point(const BriefStore& store, const NewArguments& given) {
  Brief brief{.trade = general_trade, .trade_origin = "text"};
  if (given.from) {
    const StoredBrief earlier = store.get(*given.from, "/from");
    brief = earlier.brief;
    if (earlier.is_confirmed) brief.parent = earlier.id;
  }
  if (given.trade) {
    brief.trade = *given.trade;
    brief.trade_origin = "merchant";
    brief.trade_words.clear();
  }
  if (!given.text && given.from && !given.llm) return brief;

  const std::string statement = given.text.value_or(brief.statement);
  if (trim(statement).empty()) {
    throw bad_param("/text", Message("judge_demand.no_text",
                                     "say in a few sentences what you offer, where and to whom"));
  }
  if (const std::size_t length = count_code_points(statement); length > longest_statement) {
    throw bad_param("/text", Message("judge_demand.statement_too_long",
                                     "the text has {} characters, over the limit of {}", length,
                                     longest_statement));
  }
  brief.statement = statement;
  for (const BriefField& field : brief_fields) (brief.*field.items).clear();
  return brief;
}

/// The brief's trade, or no more than its name where its file is gone.
Trade trade_named(Call call, const std::string& name) {
  std::optional<StoredTrade> stored = TradeStore(call).find(name);
  return stored ? std::move(stored->trade) : Trade{.name = name, .title = {name, name}};
}

Json describe(Call call, const StoredBrief& stored, const Trade& trade, const Places& places,
              const std::vector<Message>& rejected = {}) {
  std::vector<Gap> gaps = gaps_of(stored.brief, places);
  if (has_unfit_default(stored.brief, trade))
    gaps.push_back({"trade", unfit_default_warning(stored.id)});
  const auto in_both = [&](const Message& message) {
    return Phrase{message.text(), call.translate(message, "zh")};
  };
  const std::string title = title_for_reader(call, trade.title);
  Json json = {{"id", stored.id},
               {"state", stored.is_confirmed ? "confirmed" : "draft"},
               {"version", stored.is_confirmed ? Json(stored.id) : Json()},
               {"created_at", stored.created_at},
               {"trade_title", Phrase{trade.title.en, trade.title.zh}},
               {"trade_reason", in_both(trade_reason(stored.brief))},
               {"text", brief_text(call, stored, title, gaps, rejected)}};
  json.update(json_of(stored.brief));
  json["gaps"] = Json::array();
  for (const Gap& gap : gaps)
    json["gaps"].push_back({{"field", gap.field}, {"message", in_both(gap.message)}});
  json["rejected"] = Json::array();
  for (const Message& why : rejected) json["rejected"].push_back(call.translate(why));
  return json;
}

Json describe(Call call, const StoredBrief& stored) {
  return describe(call, stored, trade_named(call, stored.brief.trade), read_places(call));
}

/// Does nothing to a trade that the merchant chose.
void reconsider_trade(Call call, Brief& brief, const Business& business, const Wording& wording) {
  if (!is_trade_automatic(brief)) return;
  std::vector<Trade> trades;
  for (StoredTrade& stored : TradeStore(call).all()) trades.push_back(std::move(stored.trade));
  choose_trade(brief, business, trades, wording);
}

Task<Json> draft(Call call, const Json& request) {
  NewArguments given;
  read_into(request, given);
  const BriefStore store(call);
  const TradeStore trades(call);
  if (given.trade) trades.get(*given.trade, "/trade");
  Brief brief = starting_point(store, given);
  const Places places = read_places(call);
  const Wording common = read_wording(call);

  const bool reads_text = given.text || given.llm;
  Business business;
  if (!given.service.empty()) {
    for (const std::string& service : given.service) business.services.emplace_back(trim(service));
  } else if (reads_text) {
    business = business_in(brief.statement, common, places);
  }
  if (reads_text || !given.service.empty()) reconsider_trade(call, brief, business, common);
  Trade trade = trades.usable(brief.trade);
  Wording wording = with_hints(common, trade.hints);

  std::vector<Message> rejected;
  if (given.llm) {
    Brief trial = brief;  // So that a mistake in the amendments costs no call.
    amend(trial, given, wording);
    check_size(trial);
    rejected = co_await draft_by_model(call, *given.llm, brief, trade, wording);
    if (given.service.empty() && !brief.service.empty()) {
      business.services = values_of(brief.service);
      reconsider_trade(call, brief, business, common);
      trade = trades.usable(brief.trade);
      wording = with_hints(common, trade.hints);
    }
  } else if (given.text) {
    draft_by_words(brief, wording, places);
  }
  amend(brief, given, wording);
  check_size(brief);
  const StoredBrief drafted = store.add_draft(brief, call.now());
  if (given.from && *given.from != drafted.id && !store.get(*given.from, "/from").is_confirmed)
    store.close_draft(*given.from);
  co_return describe(call, drafted, trade, places, rejected);
}

Json discard(Call call, const std::string& id) {
  const BriefStore store(call);
  if (store.get(id, "/draft").is_confirmed) {
    throw bad_param("/draft", Message("judge_demand.not_a_draft",
                                      "'{}' is a confirmed version, which stays", id));
  }
  store.close_draft(id);
  const Message done = Message("judge_demand.discarded", "The draft {} is put aside.", id);
  return {{"id", id}, {"text", call.translate(done)}};
}

Json confirm(Call call, const std::string& id) {
  const BriefStore store(call);
  const Brief brief = store.get(id, "/draft").brief;
  if (brief.service.empty()) {
    throw bad_param(
        "/draft",
        Message("judge_demand.no_service",
                "the draft names no service. Add one: sounding brief new --from {} --service ...",
                id));
  }
  return describe(call, store.confirm(brief, call.now()));
}

Json list(Call call) {
  const Places places = read_places(call);
  const std::vector<StoredBrief> stored = BriefStore(call).all();
  Json trades = Json::array();
  Texts names;
  std::map<std::string, Trade> known;
  for (const StoredTrade& each : TradeStore(call).all()) {
    trades.push_back(trade_summary(each));
    names.push_back(each.trade.name);
    known[each.trade.name] = each.trade;
  }
  Json briefs = Json::array();
  for (const StoredBrief& each : stored) {
    const std::string& name = each.brief.trade;
    if (!known.contains(name)) known[name] = trade_named(call, name);
    briefs.push_back(describe(call, each, known[name], places));
    briefs.back().erase("text");
    briefs.back()["open"] = each.is_open;
  }
  return {{"briefs", briefs}, {"trades", trades}, {"text", list_text(call, stored, names)}};
}

}  // namespace

std::vector<Command> brief_commands() {
  std::vector<Command> commands{
      {"brief new", "Draft a brief from a merchant's words, or amend one",
       schema_of<NewArguments>()},
      {"brief confirm", "Make a draft a version, which never changes",
       id_argument("draft", "The draft's id.")},
      {"brief discard", "Put a draft aside", id_argument("draft", "The draft's id.")},
      {.name = "brief show",
       .summary = "Show a brief, with its quotes and gaps",
       .arguments = id_argument("id", "A draft or a version."),
       .only_reads = true},
      {.name = "brief list",
       .summary = "List the briefs and the trades",
       .arguments = Fields().schema(),
       .only_reads = true}};
  std::ranges::move(trade_commands(), std::back_inserter(commands));
  return commands;
}

Task<Json> obey(Call call, const Json& request) {
  const std::string command = request["command"];
  if (command == "brief new") co_return co_await draft(call, request);
  if (command == "brief confirm") co_return confirm(call, request["draft"]);
  if (command == "brief discard") co_return discard(call, request["draft"]);
  if (command.starts_with("trade ")) co_return obey_trade_command(call, request);
  if (command == "brief list") co_return list(call);
  co_return describe(call, BriefStore(call).get(request["id"], "/id"));
}

}  // namespace sounding::demand
