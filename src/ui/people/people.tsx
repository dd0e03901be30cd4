/** Who has an account: inviting people, their roles, and removing them. */
import { UserPlus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Role } from "../../core/recorded/person.ts";
import { count } from "../../util/text.ts";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Form, SelectField, TextField } from "../parts/form.tsx";
import { ask, Confirm } from "../parts/question.tsx";
import { Card, Header } from "../parts/screen.tsx";
import { Failed, Loaded, Notice } from "../parts/states.tsx";
import { day } from "../parts/time.tsx";
import { tell, useAction } from "../state/acting.ts";
import { call, type Result } from "../state/api.ts";
import { withNotes } from "../state/effects.ts";
import { mayChange, you } from "../state/live.ts";
import { useLive } from "../state/loading.ts";
import { me } from "../state/me.ts";
import { ROLE_WORDS } from "./roles.ts";
import { ShownOnce } from "./shown_once.tsx";

type Invited = Result<"POST /accounts">;
type Account = Invited["person"];

interface About {
  account: Account;
  onClose(): void;
}

export function People(): JSX.Element {
  const [invited, setInvited] = useState<Invited>();
  return (
    <div class="stack narrow">
      <Header
        title="People"
        about="Everybody sees the same watches. Each has their own inbox and alerts."
      />
      <Loaded from={useLive("GET /accounts", {})}>
        {({ accounts }) => {
          const admins = accounts.filter(({ role }) => role === "admin");
          return (
            <>
              {accounts.length === 0
                ? (
                  <Notice>
                    Nobody has an account yet. Begin with your own, so that you can sign in without the link.
                  </Notice>
                )
                : (
                  <Card title={count(accounts.length, "person", "people")}>
                    {accounts.map((account) => (
                      <Row
                        key={account.name}
                        account={account}
                        isLastAdmin={admins.length === 1 && admins[0] === account}
                        onInvited={setInvited}
                      />
                    ))}
                  </Card>
                )}
              {mayChange.value && (
                <Invite key={accounts.length === 0} isFirst={accounts.length === 0} onInvited={setInvited} />
              )}
            </>
          );
        }}
      </Loaded>
      {invited && (
        <ShownOnce
          title={`The invitation for ${invited.person.name}`}
          label="Link"
          value={invited.invitation!.link}
          hint={`Whoever opens it chooses the password. It works once, until ${
            day(invited.invitation!.expires_at)
          }, and is not shown again.`}
          onClose={() => setInvited(undefined)}
        />
      )}
    </div>
  );
}

function RoleField({ role, onRole }: { role: Role; onRole(role: Role): void }): JSX.Element {
  return (
    <SelectField
      name="role"
      label="Role"
      hint={ROLE_WORDS[role].about}
      choices={Object.entries(ROLE_WORDS).map(([one, { label }]) => [one, label] as const)}
      value={role}
      onValue={(one) => onRole(one as Role)}
    />
  );
}

function Invite(
  { isFirst, onInvited }: { isFirst: boolean; onInvited(invited: Invited): void },
): JSX.Element {
  const [name, setName] = useState(isFirst ? me.value.name : ""),
    [role, setRole] = useState<Role>(isFirst ? "admin" : "member");
  const action = useAction(async () => {
    onInvited(await call("POST /accounts", { name, role }));
    setName("");
  });
  return (
    <Card title="Invite somebody">
      <Form
        action={action}
        buttons={<Button look="primary" icon={UserPlus} busy={action.busy}>Make the invitation</Button>}
      >
        <TextField
          name="name"
          label="Name"
          hint="They sign in with it, and it cannot be changed."
          value={name}
          onValue={setName}
        />
        <RoleField role={role} onRole={setRole} />
      </Form>
    </Card>
  );
}

function Row(
  { account, isLastAdmin, onInvited }: {
    account: Account;
    isLastAdmin: boolean;
    onInvited(invited: Invited): void;
  },
): JSX.Element {
  const { name, role, has_password, invited_until } = account;
  const [open, setOpen] = useState<"role" | "remove">(),
    about = { account, onClose: () => setOpen(undefined) };
  const invite = useAction(async () => {
    const says = [`The link that was made for ${name} will stop working.`];
    if (invited_until && !await ask({ title: "Replace the invitation?", says, yes: "Replace it" })) return;
    onInvited(await call("POST /accounts/{name}/invitation", { name }));
  });
  const facts = [
    isLastAdmin ? "The only admin" : ROLE_WORDS[role].label,
    invited_until ? `Invited, until ${day(invited_until)}` : !has_password && "No password",
  ];
  return (
    <div class="task person">
      <div>
        <h3>
          <bdi>{name}</bdi> {name === you.value && <span class="badge">You</span>}
        </h3>
        <p class="meta">{facts.filter(Boolean).join(" · ")}</p>
      </div>
      {mayChange.value && (
        <div class="actions">
          {!isLastAdmin && (
            <Button label={name} onClick={() => setOpen("role")}>
              Change role
            </Button>
          )}
          <Button label={name} busy={invite.busy} onClick={invite.run}>
            Invite again
          </Button>
          {!isLastAdmin && (
            <Button
              look="quiet danger"
              label={name}
              onClick={() => setOpen("remove")}
            >
              Remove
            </Button>
          )}
        </div>
      )}
      <Failed of={invite.error} />
      {open === "role" && <ChangeRole {...about} />}
      {open === "remove" && <Remove {...about} />}
    </div>
  );
}

function tellWithUninvited(text: string, uninvited: string[] = []): void {
  const notes = uninvited.map((name) =>
    `The invitation that they made for ${name} has ended, so make another.`
  );
  tell(withNotes({ text }, notes));
}

function ChangeRole({ account: { name, role: was, channels, assigned_count }, onClose }: About): JSX.Element {
  const [role, setRole] = useState(was);
  const action = useAction(async () => {
    const { person, uninvited } = await call("PATCH /accounts/{name}", { name, role });
    tellWithUninvited(`${person.name} is ${person.role === "admin" ? "an" : "a"} ${person.role}.`, uninvited);
    onClose();
  });
  return (
    <Dialog title={`The role of ${name}`} onClose={onClose}>
      <Form action={action} buttons={<Button look="primary" busy={action.busy}>Save</Button>}>
        <RoleField role={role} onRole={setRole} />
        {role === "viewer" && assigned_count > 0 && (
          <p>{count(assigned_count, "change")} that they have yet to look at will be assigned to nobody.</p>
        )}
        {role === "viewer" && channels.length > 0 && (
          <p>Their own alerts go on, and they can remove but not change them: {channels.join(", ")}.</p>
        )}
        {name === you.value && role !== was && (
          <Notice kind="warning">Only another admin can make you one again.</Notice>
        )}
      </Form>
    </Dialog>
  );
}

function Remove({ account: { name, channels, tokens, assigned_count }, onClose }: About): JSX.Element {
  const action = useAction(async () => {
    const { removed, channels, uninvited } = await call("DELETE /accounts/{name}", { name });
    tellWithUninvited(
      `Removed ${removed}${channels.length > 0 ? `, and their alerts to ${channels.join(", ")}` : ""}.`,
      uninvited,
    );
  });
  return (
    <Confirm title={`Remove ${name}?`} no="Keep them" yes="Remove them" action={action} onClose={onClose}>
      <p>
        They are signed out at once, and this cannot be undone. The watches and notes that they made stay.
      </p>
      {channels.length > 0 && (
        <p>Their own alerts end, and these addresses are erased: {channels.join(", ")}.</p>
      )}
      {tokens.length > 0 && <p>Their programs lose their tokens: {tokens.join(", ")}.</p>}
      {assigned_count > 0 && (
        <p>{count(assigned_count, "change")} that they have yet to look at will be assigned to nobody.</p>
      )}
    </Confirm>
  );
}
