// Logging in to a path's site, in the user's own browser profile.

import {
  EvidenceBadge,
  evidenceText,
  get,
  h,
  type Job,
  type Login,
  may,
  messageOf,
} from "sounding";
import { type PlatformEvidence, t, useData, useLogin } from "sounding";

const once = t(
  "You log in once, yourself. The browser then keeps the login.",
  "只需由你本人登录一次，浏览器会保留登录状态。",
);
const notAllowed = t("An admin can let you log in to sites.", "管理员可以允许你登录网站。");

/** It is for one profile: give it another `key` with another. */
export function SiteLogin({ profile }: { profile: string }) {
  const { value, error, reload } = useData(
    () =>
      Promise.all([
        get<PlatformEvidence>(`logins/${encodeURIComponent(profile)}`),
        get<Job<Login>[]>("jobs"),
      ]),
    [profile],
    15_000,
  );
  const [evidence, jobs] = value ?? [];
  const { controls, badge, status, outcome } = useLogin({
    name: profile,
    title: profile,
    evidence,
    jobs,
    checkLabel: t("Check", "检查登录"),
    onEnd: reload,
  });
  const standing = evidence?.at
    ? [<EvidenceBadge evidence={evidence} />, " ", evidenceText(evidence)]
    : may("site_logins")
      ? once
      : notAllowed;
  return (
    <div class="stack site-login">
      <p class="note">
        {status ? [badge, " ", status] : error === undefined ? standing : messageOf(error)}
        {outcome}
      </p>
      <div class="actions">{controls}</div>
    </div>
  );
}
