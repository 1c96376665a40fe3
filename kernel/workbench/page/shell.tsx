// The frame around every screen.

import { Activity, inGoodTime } from "./activity";
import { usePluginProblems } from "./installed";
import { LanguageSwitch, Logo } from "./login";
import { changePassword } from "./password";
import { registry } from "@sounding/workbench/registry";
import { useErrorBoundary } from "preact/hooks";
import { ApiError, Banner, Button, Failed, h, href, Icon, known, messageOf, post } from "sounding";
import { presentRoute, type Route, type ScreenEntry, t, useEffect, useRef } from "sounding";
import { may, present, useState } from "sounding";

function useRoute(): Route {
  const [route, setRoute] = useState(presentRoute);
  useEffect(() => {
    const follow = () => {
      for (const dialog of document.querySelectorAll("dialog")) dialog.close();
      setRoute(presentRoute());
      scrollTo(0, 0);
    };
    setRoute(presentRoute());
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return route;
}

function Menu({ screens, shown }: { screens: ScreenEntry[]; shown?: ScreenEntry }) {
  const groupOf = ({ group = t("More", "更多") }: ScreenEntry) => group;
  const entry = (screen: ScreenEntry) => (
    <a href={href(screen.id)} aria-current={screen === shown ? "page" : undefined}>
      <Icon name={screen.icon ?? "blocks"} />
      {screen.title}
    </a>
  );
  // On a phone the menu is one row, which is wider than the screen.
  const menu = useRef<HTMLElement>(null);
  useEffect(() => {
    menu.current
      ?.querySelector("[aria-current]")
      ?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }, [shown]);
  return (
    <nav ref={menu}>
      {[...new Set(screens.map(groupOf))].map((group) => [
        <h2>{group}</h2>,
        screens.filter((screen) => groupOf(screen) === group).map(entry),
      ])}
    </nav>
  );
}

/** A screen that throws, such as a plugin's, takes nothing else with it. */
function Guarded({ screen, route }: { screen?: ScreenEntry; route: Route }) {
  const [error, retry] = useErrorBoundary(reportError) as [unknown, () => void];
  useEffect(retry, [route]);
  if (!screen) return <Failed error={ApiError.of("not_found")} />;
  return error ? <Failed error={error} retry={retry} /> : <screen.Screen route={route} />;
}

async function logOut(): Promise<void> {
  const leaving = post("logout").then(() => {
    // Whoever logs in next must find nothing of this user's: no draft, message or screen.
    sessionStorage.clear();
    location.replace("/");
  });
  await inGoodTime(leaving).catch((error: unknown) => {
    throw new Error(
      t("You are still logged in. ", "未能退出，你仍处于登录状态。") + messageOf(error),
    );
  });
}

/** A screen that is swapped or removed while it is open stays until it is left, with its draft. */
function useScreen(screens: ScreenEntry[], route: Route) {
  const newest = route.screen === "" ? screens[0] : screens.find(({ id }) => id === route.screen);
  const [, redraw] = useState(0);
  const held = useRef({ route, screen: newest });
  if (held.current.route !== route || !held.current.screen)
    held.current = { route, screen: newest };
  const takeNewest = () => {
    held.current.screen = newest;
    redraw((count) => count + 1);
  };
  return { screen: held.current.screen, newest, takeNewest };
}

/** `problems` are those of plugins and their pages. */
export function Shell(props: { problems: string[] }) {
  const route = useRoute();
  const problems = usePluginProblems(props.problems);
  const screens = registry.screens
    .filter(({ needs }) => may(needs ?? "analyst"))
    .sort((a, b) => (a.order ?? 50) - (b.order ?? 50));
  const { screen, newest, takeNewest } = useScreen(screens, route);
  const { user, workspace, version } = known.session;
  return (
    <div class="shell">
      <aside>
        <Logo />
        <Menu screens={screens.filter(({ beginsClient }) => !beginsClient)} shown={newest} />
        <Activity />
        <footer>
          <p title={`Sounding ${version}`}>{present([user, workspace]).join(" · ")}</p>
          <LanguageSwitch />
          <Button kind="quiet" action={changePassword}>
            {t("Password", "改密码")}
          </Button>
          <Button kind="quiet" action={logOut}>
            {t("Log out", "退出登录")}
          </Button>
        </footer>
      </aside>
      <main>
        {problems.map((problem) => (
          <Banner tone="bad">{problem}</Banner>
        ))}
        {screen !== newest && (
          <Banner
            action={
              newest && (
                <Button action={takeNewest}>{t("Show the new version", "显示新版本")}</Button>
              )
            }
          >
            {newest
              ? t("This screen's plugin has changed.", "此页面所属的插件已更新。")
              : t("This screen's plugin is no longer there.", "此页面所属的插件已不存在。")}
          </Banner>
        )}
        <Guarded key={screen?.id} screen={screen} route={route} />
      </main>
    </div>
  );
}
