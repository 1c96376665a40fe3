// What the shell learns after the login, and again whenever the plugins change.

import type { Entry, Installed, Need, Plugin, Session } from "./types";

export const known = {} as Installed & { session: Session };

/** For showing only what the user can do. The server checks every request itself. */
export function may(need: Need): boolean {
  const { role, site_logins } = known.session;
  if (need === "site_logins") return site_logins;
  return role === "admin" || need === "viewer" || need === role;
}

export const nameOf = (entry: Entry) =>
  typeof entry === "string" ? entry : (entry.name ?? entry.type ?? "");

/** The plugin that an entry of an experiment uses, perhaps through a preset. */
export function pluginOf(entry: Entry, kind: string): Plugin | undefined {
  const type = typeof entry === "string" ? entry : (entry.type ?? entry.name ?? "");
  const preset = kind === "platform" && known.presets.find(({ name }) => name === type);
  return known.plugins.find(
    (each) =>
      each.kind === kind &&
      [each.name, ...each.also_known_as].includes(preset ? preset.type : type),
  );
}

/** As its preset calls it. */
export const platformName = (name: string) =>
  known.presets.find((preset) => preset.name === name)?.title ?? name;

/** Of a platform or a source. A source that the user has not named goes by its plugin's title. */
export const collectorName = (name: string) =>
  pluginOf(name, "source")?.title ?? platformName(name);
