// What a person or a token may do.

import type { Client } from "../clients/standing";
import { Amount, Check, type Choice, FormDialog, Field, get, h, listed } from "sounding";
import { Loaded, present, type Role, Segments, t, Text, Toggles } from "sounding";
import { useData, useState } from "sounding";

export interface Rights {
  name: string;
  role: Role;
  clients: string[];
  site_logins: boolean;
  /** For how long a new token works. */
  days?: number | string;
}

const roles: Record<Role, [name: string, help: string]> = {
  viewer: [
    t("Viewer", "查看者"),
    t("Reads their own clients' results and reports.", "只能查看所选客户的结果和报告。"),
  ],
  analyst: [
    t("Analyst", "分析师"),
    t("Sets up, runs and reviews, for every client.", "可以为所有客户设置实验、运行和复核。"),
  ],
  admin: [
    t("Admin", "管理员"),
    t("Also manages people, keys and budgets.", "除分析师的权限外，还管理成员、密钥和预算。"),
  ],
};

export const roleName = ({ role }: Rights) => roles[role][0];

export function reachOf({ role, clients, site_logins }: Rights): string {
  if (role === "viewer") return listed(clients) || t("No client", "没有客户");
  return t("All clients", "所有客户") + (site_logins ? t(", site logins", "，可登录网站") : "");
}

function ClientsField({ value, set }: { value: string[]; set: (clients: string[]) => void }) {
  const data = useData(() => get<Client[]>("clients"), []);
  const label = t("Clients", "可查看的客户");
  const toggles = (clients: Client[]) => {
    const names = new Set(present([...clients.map(({ name }) => name), ...value]));
    const choices = [...names].map((name): Choice<string> => [name, name]);
    if (names.size === 0) return <p class="note">{t("Add a client first.", "请先新建客户。")}</p>;
    return <Toggles label={label} value={value} set={set} choices={choices} />;
  };
  return (
    <Field label={label} required>
      <Loaded data={data}>{toggles}</Loaded>
    </Field>
  );
}

export function RightsDialog(props: {
  title: string;
  /** The label of the name's field, where the name can be chosen. */
  naming?: string;
  first: Rights;
  save: (rights: Rights) => Promise<unknown>;
  close: () => void;
}) {
  const { naming, first, close } = props;
  const [rights, setRights] = useState(first);
  const change = (part: Partial<Rights>) => setRights({ ...rights, ...part });
  const { name, role, clients } = rights;
  const save = () => props.save({ ...rights, clients: role === "viewer" ? clients : [] });
  const [roleLabel, daysLabel] = [t("Role", "角色"), t("Days until it expires", "有效天数")];
  const choices = Object.entries(roles).map(([id, [words]]): Choice<Role> => [id as Role, words]);
  return (
    <FormDialog
      title={props.title}
      save={save}
      lacking={name.trim() === "" && t("Enter a name.", "请填写名称。")}
      close={close}
    >
      {naming && (
        <Field label={naming} required>
          <Text label={naming} value={name} set={(typed) => change({ name: typed })} />
        </Field>
      )}
      <Field label={roleLabel} help={roles[role][1]}>
        <Segments
          label={roleLabel}
          value={role}
          choices={choices}
          set={(to) => change({ role: to })}
        />
      </Field>
      {role === "viewer" && <ClientsField value={clients} set={(to) => change({ clients: to })} />}
      {role === "analyst" && (
        <Check
          label={t("May log in to sites, and change their accounts", "允许登录网站和更换账号")}
          value={rights.site_logins}
          set={(site_logins) => change({ site_logins })}
        />
      )}
      {"days" in first && (
        <Field label={daysLabel} help={t("Leave it empty for never.", "留空表示永不过期。")}>
          <Amount label={daysLabel} value={rights.days} set={(days) => change({ days })} />
        </Field>
      )}
    </FormDialog>
  );
}
