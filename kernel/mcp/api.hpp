#pragma once

#include "workbench/service.hpp"

namespace sounding::mcp {

/// The workbench's API, as an analyst has it. For any thread. Each call throws the API's errors.
class Api {
 public:
  Api(const workbench::ServerOptions& setup, isolation::ProcessStarter& starter)
      : setup_(setup), service_(setup, starter) {}

  /// A parameter that is null is left out.
  Json get(const std::string& path, const Json& params = Json::object());
  Json post(const std::string& path, const Json& body);

  /// Of a run's id, `latest` or `previous`. The arguments' `client` and `experiment` say whose.
  std::string run_id(const std::string& name, const Json& arguments);

  /// The id of the judging of an earlier collection that a later run's trend shows.
  std::string judged_like(const std::string& earlier, const std::string& later) const;

  /// The report of the run that the arguments name.
  Json report(const Json& arguments);

  /// Throws InputError if the arguments name a client or an experiment that no run has.
  void check_whose(const Json& arguments) const;

  bool only_reads() const { return setup_.only_reads; }

  /// Asks every job to stop, which leaves runs resumable.
  void close(Duration grace) { service_.close(grace); }

 private:
  Json answer(workbench::Request request);

  const workbench::ServerOptions& setup_;
  workbench::Service service_;
};

}  // namespace sounding::mcp
