/** The part of Settings about whoever is signed in: their name, password and tokens, and signing out. */
import { KeyRound, LogOut, Trash2 } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { CheckField, Form, TextField } from "../parts/form.tsx";
import { Confirm } from "../parts/question.tsx";
import { Card } from "../parts/screen.tsx";
import { useNewPassword } from "../parts/sign_in.tsx";
import { Loaded } from "../parts/states.tsx";
import { day } from "../parts/time.tsx";
import { act, tell, useAction } from "../state/acting.ts";
import { call, request, type Result, signedOut } from "../state/api.ts";
import { changed, pulse, server, you } from "../state/live.ts";
import { useLive } from "../state/loading.ts";
import { choose, farewell, me } from "../state/me.ts";
import { ROOT } from "../state/root.ts";
import { ROLE_WORDS } from "./roles.ts";
import { ShownOnce } from "./shown_once.tsx";

export function You(): JSX.Element {
  return you.value ? <Account /> : <LinkHolder />;
}

export function OwnTokens(): ComponentChildren {
  return you.value && !server.value!.read_only && (
    <Card title="Tokens for programs">
      <Tokens />
    </Card>
  );
}

function SignOut(): JSX.Element {
  const signOut = async () => {
    await request("/api/session", { method: "DELETE" });
    // The next person at this tab must not find these drafts.
    sessionStorage.clear();
    location.assign(ROOT);
  };
  return <Button look="quiet" icon={LogOut} onClick={() => act(signOut)}>Sign out</Button>;
}

function Shortcuts(): JSX.Element {
  return (
    <CheckField
      name="keys"
      label="Single-key shortcuts"
      hint="Press ? to see them."
      checked={me.value.shortcuts}
      onCheck={(shortcuts) => choose({ shortcuts })}
    />
  );
}

function LinkHolder(): JSX.Element {
  const { name, ownInbox } = me.value;
  return (
    <Card title="You" aside={<SignOut />}>
      <div class="form">
        <TextField
          name="reader"
          label="Your name"
          hint={pulse.value?.has_accounts
            ? "It goes with your notes and changes, unless an account has it. To use an account, sign out and sign in to it."
            : "It goes with your notes and changes, so that colleagues can tell them apart."}
          value={name}
          onValue={(name) => choose({ name: name.slice(0, 40) })}
        />
        {name.trim() && (
          <CheckField
            name="own"
            label="Keep an inbox of my own"
            hint="Otherwise Done clears an item for everybody who has no account."
            checked={ownInbox}
            onCheck={(ownInbox) => (choose({ ownInbox }), changed())}
          />
        )}
        <Shortcuts />
      </div>
    </Card>
  );
}

function Account(): JSX.Element {
  const loading = useLive("GET /me", {}), [changing, setChanging] = useState(false);
  const { has_password, by_proxy } = loading.data ?? {}, isWritable = !server.value!.read_only;
  const { label, about } = ROLE_WORDS[pulse.value!.you.role!];
  return (
    <>
      <Card title="You" aside={!by_proxy && <SignOut />}>
        <div class="task">
          <div>
            <h3>
              <bdi>{you.value}</bdi>
            </h3>
            <p class="meta">
              {label}. {about} {by_proxy && "To sign out, use the page where you signed in."}
            </p>
          </div>
          {has_password && isWritable && (
            <Button
              icon={KeyRound}
              onClick={() => setChanging(true)}
            >
              Change password
            </Button>
          )}
        </div>
        <div class="form">
          <Shortcuts />
        </div>
      </Card>
      {changing && <ChangePassword onClose={() => setChanging(false)} />}
    </>
  );
}

function ChangePassword({ onClose }: { onClose(): void }): JSX.Element {
  const [current, setCurrent] = useState(""), password = useNewPassword();
  const action = useAction(async () => {
    await call("POST /me/password", { current, password: password.read() });
    farewell.value = "Your password is changed. Sign in with the new one.";
    signedOut.value = true;
  });
  return (
    <Dialog title="Change your password" onClose={onClose}>
      <Form action={action} buttons={<Button look="primary" busy={action.busy}>Change it</Button>}>
        <input hidden autocomplete="username" value={you.value} />
        <TextField
          name="current"
          label="Present password"
          kind="secret"
          autocomplete="current-password"
          value={current}
          onValue={setCurrent}
          autoFocus
        />
        {password.fields}
        <p class="hint">This signs you out everywhere. Your tokens go on working.</p>
      </Form>
    </Dialog>
  );
}

function Tokens(): ComponentChildren {
  const loading = useLive("GET /me", {});
  const [label, setLabel] = useState(""), [made, setMade] = useState<Result<"POST /me/tokens">>();
  const [doomed, setDoomed] = useState<string>();
  const make = useAction(async () => (setMade(await call("POST /me/tokens", { label })), setLabel("")));
  return (
    <>
      <Loaded from={loading}>
        {({ tokens }) =>
          tokens.map(({ label, made_at }) => (
            <div key={label} class="task">
              <div>
                <h3>{label}</h3>
                <p class="meta">Made {day(made_at)}</p>
              </div>
              <Button look="quiet danger" icon={Trash2} label={label} onClick={() => setDoomed(label)}>
                Revoke
              </Button>
            </div>
          ))}
      </Loaded>
      <Form action={make} buttons={<Button busy={make.busy}>Make a token</Button>}>
        <TextField
          name="label"
          label="What it is for"
          hint="A program with a token can do all that you can, in your name."
          value={label}
          onValue={setLabel}
        />
      </Form>
      {made && (
        <ShownOnce
          title={`The token for ${made.label}`}
          label="Token"
          value={made.token}
          hint="It is not shown again."
          onClose={() => setMade(undefined)}
        />
      )}
      {doomed && <Revoke label={doomed} onClose={() => setDoomed(undefined)} />}
    </>
  );
}

function Revoke({ label, onClose }: { label: string; onClose(): void }): JSX.Element {
  const action = useAction(async () => {
    const { revoked } = await call("DELETE /me/tokens/{label}", { label });
    tell({ text: revoked ? `Revoked ${label}.` : `${label} was revoked already.` });
    onClose();
  });
  return (
    <Confirm title={`Revoke ${label}?`} no="Keep it" yes="Revoke it" action={action} onClose={onClose}>
      <p>The program that has it is shut out at once. This cannot be undone.</p>
    </Confirm>
  );
}
