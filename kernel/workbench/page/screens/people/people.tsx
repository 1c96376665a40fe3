// Who can use the workbench: people with a password, and programs with a token.

import { reachOf, type Rights, RightsDialog, roleName } from "./rights";
import { Badge, Button, type ComponentChildren, confirm, Dialog, Facts, get, h } from "sounding";
import { known, Loaded, moment, openDialog, Panel, post, refresh, Screen, t } from "sounding";
import { useData } from "sounding";

interface Token extends Rights {
  id: string;
  created_by: string;
  expires_at: string | null;
}

interface Login {
  name: string;
  password: string;
}

type Fact = [label: string, value: string];

const newcomer: Rights = { name: "", role: "viewer", clients: [], site_logins: false };

const pathOf = ({ name }: Rights) => `people/${encodeURIComponent(name)}`;

const showOnce = (title: string, facts: Fact[]) =>
  openDialog((close) => (
    <Dialog
      title={title}
      note={t("Copy it now. It is not shown again.", "请现在复制保存，关闭后不会再显示。")}
      onClose={() => close()}
      footer={
        <Button kind="primary" action={() => close()}>
          {t("Done", "完成")}
        </Button>
      }
    >
      <div class="secrets">
        <Facts facts={facts.map(([label, value]) => [label, <code>{value}</code>])} />
      </div>
    </Dialog>
  ));

const showPassword = ({ name, password }: Login) =>
  showOnce(t(`How ${name} logs in`, `${name} 的登录信息`), [
    [t("Address", "网址"), `${location.origin}/`],
    [t("Name", "用户名"), name],
    [t("Password", "密码"), password],
  ]);

/** What the server answered to the rights that were chosen, or nothing if the user cancels. */
async function chooseRights<T>(
  about: { title: string; naming?: string; first: Rights },
  send: (rights: Rights) => Promise<T>,
) {
  const answer = await openDialog<T>((close) => (
    <RightsDialog {...about} save={(rights) => send(rights).then(close)} close={() => close()} />
  ));
  refresh();
  return answer;
}

async function addPerson(): Promise<void> {
  const about = {
    title: t("Add a person", "添加成员"),
    naming: t("Name", "用户名"),
    first: newcomer,
  };
  const added = await chooseRights(about, (rights) => post<Login>("people", rights));
  if (added) void showPassword(added);
}

async function addToken(): Promise<void> {
  const first = { ...newcomer, days: 365 };
  const about = { title: t("New token", "新建令牌"), naming: t("What it is for", "用途"), first };
  const added = await chooseRights(about, (rights) => post<{ token: string }>("tokens", rights));
  if (added) void showOnce(t("The new token", "新令牌"), [[t("Token", "令牌"), added.token]]);
}

/** A button that asks before it posts. */
function Drastic(props: {
  label: string;
  name: string;
  effect: string;
  path: string;
  then?: (answer: Login) => unknown;
}) {
  const { label, name, effect, path, then = refresh } = props;
  const act = async () => {
    if (await confirm(label + t(": ", "：") + name, effect, label))
      void then(await post<Login>(path));
  };
  return (
    <Button kind="quiet" action={act}>
      {label}
    </Button>
  );
}

const Row = (props: { rights: Rights; note?: string; children?: ComponentChildren }) => (
  <tr data-name={props.rights.name}>
    <th class="text">
      {props.rights.name}
      {props.note && <small>{props.note}</small>}
    </th>
    <td class="text">
      <Badge tone={props.rights.role === "viewer" ? "plain" : "info"}>
        {roleName(props.rights)}
      </Badge>
    </td>
    <td class="text">{reachOf(props.rights)}</td>
    <td>
      <div class="actions">{props.children}</div>
    </td>
  </tr>
);

function PersonRow({ person }: { person: Rights }) {
  const { name } = person;
  if (name === known.session.user) return <Row rights={person} note={t("You", "你自己")} />;
  if (name === "admin") return <Row rights={person} />;
  const edit = () =>
    chooseRights({ title: name, first: person }, ({ role, clients, site_logins }) =>
      post(pathOf(person), { role, clients, site_logins }),
    );
  return (
    <Row rights={person}>
      <Button kind="quiet" action={edit}>
        {t("Edit", "编辑")}
      </Button>
      <Drastic
        label={t("Reset password", "重置密码")}
        name={name}
        effect={t(
          "They are logged out, and get a new password.",
          "对方会被退出登录，并获得新密码。",
        )}
        path={`${pathOf(person)}/password`}
        then={showPassword}
      />
      <Drastic
        label={t("Remove", "移除")}
        name={name}
        effect={t(
          "They can no longer log in. Their reviews stay, and so do the tokens and links that they made.",
          "对方将无法再登录。其复核记录，以及创建的令牌和分享链接仍会保留。",
        )}
        path={`${pathOf(person)}/remove`}
      />
    </Row>
  );
}

function TokenRow({ token }: { token: Token }) {
  const { id, name, created_by: maker, expires_at: end } = token;
  const life = end ? t("until ", "有效期至 ") + moment(end).day : t("never expires", "永不过期");
  return (
    <Row rights={token} note={t(`Made by ${maker}, ${life}`, `由 ${maker} 创建，${life}`)}>
      <Drastic
        label={t("Revoke", "撤销")}
        name={name}
        effect={t("Programs that use it are refused at once.", "使用此令牌的程序会立即失去权限。")}
        path={`tokens/${id}/revoke`}
      />
    </Row>
  );
}

const table = (rows: ComponentChildren) => (
  <table class="stacks people">
    <tbody>{rows}</tbody>
  </table>
);

export function PeopleScreen() {
  const people = useData(() => get<Rights[]>("people"), []);
  const tokens = useData(() => get<Token[]>("tokens"), []);
  return (
    <Screen
      title={t("People", "成员")}
      note={t("Who can log in, and what each may do.", "谁可以登录，各自能做什么。")}
      actions={
        <Button kind="primary" icon="plus" action={addPerson}>
          {t("Add a person", "添加成员")}
        </Button>
      }
    >
      <Panel id="people">
        <Loaded data={people}>
          {(all) => table(all.map((person) => <PersonRow key={person.name} person={person} />))}
        </Loaded>
      </Panel>
      <Panel
        id="tokens"
        title={t("API tokens", "API 令牌")}
        note={t("A script uses one in place of a login.", "脚本可以用令牌代替登录。")}
        actions={<Button action={addToken}>{t("New token", "新建令牌")}</Button>}
      >
        <Loaded data={tokens}>
          {(all) =>
            all.length === 0 ? (
              <p class="note">{t("No token yet", "还没有令牌")}</p>
            ) : (
              table(all.map((token) => <TokenRow key={token.id} token={token} />))
            )
          }
        </Loaded>
      </Panel>
    </Screen>
  );
}
