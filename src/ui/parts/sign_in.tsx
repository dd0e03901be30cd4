/** The screens for somebody who is not signed in. Each keeps the address that was asked for. */
import type { ComponentChildren, JSX } from "preact";
import { useState } from "preact/hooks";
import type { Person } from "../../core/recorded/person.ts";
import { ROLE_WORDS } from "../people/roles.ts";
import { useAction } from "../state/acting.ts";
import { ApiError, post, putAt, request } from "../state/api.ts";
import { useLoading } from "../state/loading.ts";
import { farewell, lastReader } from "../state/me.ts";
import { ROOT } from "../state/root.ts";
import { Button } from "./controls.tsx";
import { Fold, Form, TextField } from "./form.tsx";
import { Header } from "./screen.tsx";
import { Loaded, Notice, Waiting } from "./states.tsx";

/** Asks for a name and a password, or for the server's token where nobody has an account. */
export function SignIn(): JSX.Element {
  const door = useLoading<{ accounts: boolean; proxy_name?: string }>(
    async (signal) => (await request("/api/session", { signal })).json(),
    "door",
  );
  // The token opens the door even where the store cannot say who has an account.
  const { accounts, proxy_name } = door.data ?? {};
  if (door.pending) {
    return (
      <Door>
        <Waiting />
      </Door>
    );
  }
  return (
    <Door>
      <Header
        title="Sign in"
        about={!accounts && "Open the link that the server printed when it started, or paste it here."}
      />
      {farewell.value ? <Notice kind="good">{farewell.value}</Notice> : lastReader() && (
        <Notice>
          <bdi>{lastReader()}</bdi>{" "}
          was signed out: the session ended, the password was changed, or an admin removed the account.
        </Notice>
      )}
      {proxy_name && (
        <Notice kind="warning">
          You came as <bdi>{proxy_name}</bdi>, who has no account here. Ask an admin to add that name.
        </Notice>
      )}
      {accounts ? <WithPassword /> : <WithToken button="Sign in" autoFocus />}
      {accounts && (
        <Fold title="Use the server's link instead">
          <WithToken button="Use the link" />
        </Fold>
      )}
      <p class="meta">
        {accounts
          ? "Forgot your password? An admin can invite you again. If no admin can get in"
          : "If the link is lost"}, run <code>monitor user recover NAME</code> on the server.
      </p>
    </Door>
  );
}

/** Where an invitation leads. */
export function Join(): JSX.Element {
  const invitation = location.hash.slice(1);
  const invited = useLoading<Person>(() => post("/api/invitation", { invitation }), invitation);
  return (
    <Door>
      <Header title={invited.data ? `Welcome, ${invited.data.name}` : "Your invitation"} />
      {invited.error?.code === "unauthorized"
        ? (
          <>
            <Notice kind="warning">{invited.error.message}</Notice>
            <p>
              If you have chosen your password already, <a href="/">sign in</a>.
            </p>
          </>
        )
        : <Loaded from={invited}>{(person) => <Accept person={person} invitation={invitation} />}</Loaded>}
    </Door>
  );
}

/** Where a scanned code leads. It waits for a press, so that a camera's preview does not use the code up. */
export function Pair(): JSX.Element {
  const action = useAction(async () => {
    await post("/api/device/session", { code: location.hash.slice(1) });
    await leave(() => location.replace(ROOT));
  });
  return (
    <Door>
      <Header title="Sign in" about="This device will be signed in as the one that showed the code." />
      <Form action={action} buttons={<Button look="primary" busy={action.busy}>Sign in here</Button>}>
        {null}
      </Form>
    </Door>
  );
}

/** A new password, which is typed twice since it cannot be seen. `read` gives it, or throws if the two differ. */
export function useNewPassword(): { fields: JSX.Element; read(): string } {
  const [password, setPassword] = useState(""), [again, setAgain] = useState("");
  return {
    fields: (
      <>
        <TextField
          name="password"
          label="New password"
          kind="secret"
          hint="At least 8 characters. A few words do well."
          value={password}
          onValue={setPassword}
        />
        <TextField name="again" label="The same again" kind="secret" value={again} onValue={setAgain} />
      </>
    ),
    read() {
      if (password === again) return password;
      throw new ApiError("usage", "The two are not the same.", "again");
    },
  };
}

function Door({ children }: { children: ComponentChildren }): JSX.Element {
  return (
    <main class="door">
      <div class="card padded">{children}</div>
    </main>
  );
}

function WithPassword(): JSX.Element {
  const [name, setName] = useState(""), [password, setPassword] = useState("");
  const action = useAction(async () => {
    if (!name.trim()) throw new ApiError("usage", "Type your name.", "name");
    await post("/api/session", { name, password }).catch(putAt("password"));
    await leave(() => location.reload());
  });
  return (
    <Form action={action} buttons={<Button look="primary" busy={action.busy}>Sign in</Button>}>
      <TextField name="name" label="Name" autocomplete="username" value={name} onValue={setName} autoFocus />
      <TextField
        name="password"
        label="Password"
        kind="secret"
        autocomplete="current-password"
        value={password}
        onValue={setPassword}
      />
    </Form>
  );
}

/** Takes the token, or the whole link that holds it. */
function WithToken({ button, autoFocus }: { button: string; autoFocus?: boolean }): JSX.Element {
  const [typed, setTyped] = useState("");
  const action = useAction(async () => {
    const link = URL.parse(typed);
    if (link?.pathname.endsWith("/join")) {
      return await leave(() => location.assign(new URL(`join${link.hash}`, ROOT)));
    }
    const token = (link?.searchParams.get("token") ?? typed).trim().replace(/[^\x20-\x7e]/g, "?");
    await request("/api/session", { method: "POST", headers: { authorization: `Bearer ${token}` } }).catch(
      putAt("token"),
    );
    await leave(() => location.reload());
  });
  return (
    <Form action={action} buttons={<Button look="primary" busy={action.busy}>{button}</Button>}>
      <TextField name="token" label="Link or token" value={typed} onValue={setTyped} autoFocus={autoFocus} />
    </Form>
  );
}

function Accept({ person: { name, role }, invitation }: { person: Person; invitation: string }): JSX.Element {
  const password = useNewPassword();
  const action = useAction(async () => {
    await post("/api/invitation", { invitation, password: password.read() });
    await leave(() => location.replace(ROOT));
  });
  return (
    <Form action={action} buttons={<Button look="primary" busy={action.busy}>Save and sign in</Button>}>
      <p>
        You sign in as <b>{name}</b>. {ROLE_WORDS[role].label}: {ROLE_WORDS[role].about.toLowerCase()}
      </p>
      {/* So that a password manager knows whose it is. */}
      <input hidden autocomplete="username" value={name} />
      {password.fields}
    </Form>
  );
}

/** Never settles, so that a second press does nothing while the next page loads. */
function leave(go: () => void): Promise<never> {
  go();
  return new Promise(() => {});
}
