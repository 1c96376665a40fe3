// A report's read-only links.

import type { KeptReport, Link } from "./kept";
import { Banner, Button, Dialog, Field, h, post, refresh, Select, t, toast } from "sounding";
import { useRef, useState, when } from "sounding";

function NewLink({ address }: { address: string }) {
  const input = useRef<HTMLInputElement>(null);
  const copy = () => {
    input.current?.select();
    // eslint-disable-next-line @typescript-eslint/no-deprecated -- navigator.clipboard needs HTTPS.
    if (document.execCommand("copy")) toast(t("Copied.", "已复制。"));
    else toast(t("Copy the selected link by hand.", "请手动复制已选中的链接。"), "warn");
  };
  const label = t("The new link", "新链接");
  return (
    <div class="form">
      <Field
        label={label}
        help={t("Copy it now: it is not shown again.", "请现在复制，关闭后不会再次显示。")}
      >
        <div class="report-line">
          <input ref={input} readOnly aria-label={label} value={address} />
          <Button kind="primary" action={copy}>
            {t("Copy", "复制")}
          </Button>
        </div>
      </Field>
      {/^(localhost|127\..*|\[::1\])$/.test(location.hostname) && (
        <Banner tone="warn">
          {t(
            "This address works only on this computer. For others, open the workbench at an address that they can reach, and make the link there.",
            "这个地址只能在本机打开。要发给别人，请用对方也能访问的地址打开工作台，再创建链接。",
          )}
        </Banner>
      )}
    </div>
  );
}

function LinkRow({ report, link }: { report: KeptReport; link: Link }) {
  const revoke = async () => {
    await post(`reports/${report.id}/links/${link.id}/revoke`);
    refresh();
    toast(t("The link no longer works.", "链接已撤销。"));
  };
  return (
    <li class="report-line">
      <div>
        {t("Until ", "有效期至 ") + when(link.expires_at)}
        <small>{`${link.created_by} · ${when(link.created_at)}`}</small>
      </div>
      <Button kind="danger" action={revoke}>
        {t("Revoke", "撤销")}
      </Button>
    </li>
  );
}

export function SharingDialog({ report, close }: { report: KeptReport; close: () => void }) {
  const [days, setDays] = useState(30);
  const [made, setMade] = useState<Link & { path: string }>();
  const { links = [] } = report;
  const add = async () => {
    setMade(await post(`reports/${report.id}/links`, { days }));
    refresh();
  };
  const label = t("How long it works", "有效期");
  return (
    <Dialog title={t("Share", "分享")} note={report.title} onClose={close}>
      <div class="form">
        <Field
          label={label}
          help={t(
            "Whoever has the link can open this report without logging in, and nothing else.",
            "持有链接的人无需登录即可查看这份报告，但看不到其他任何内容。",
          )}
        >
          <div class="report-line">
            <Select
              label={label}
              value={days}
              set={setDays}
              choices={[7, 30, 90, 365].map((each) => [each, t(`${each} days`, `${each} 天`)])}
            />
            <Button kind={made ? undefined : "primary"} action={add}>
              {t("Make a link", "创建链接")}
            </Button>
          </div>
        </Field>
        {made && links.some(({ id }) => id === made.id) && (
          <NewLink address={location.origin + made.path} />
        )}
        {links.length > 0 && (
          <Field label={t("Links that work", "有效的链接")}>
            <ul class="report-links">
              {links.map((link) => (
                <LinkRow key={link.id} report={report} link={link} />
              ))}
            </ul>
          </Field>
        )}
      </div>
    </Dialog>
  );
}
