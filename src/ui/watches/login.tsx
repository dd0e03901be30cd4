/** Getting a watch past a sign-in, in one step from where its failure is shown. */
import { KeyRound } from "lucide-preact";
import type { ComponentChildren, JSX } from "preact";
import { useLocation } from "preact-iso";
import { useState } from "preact/hooks";
import { addressAt } from "../../core/dated_request.ts";
import type { Login } from "../../core/login.ts";
import { cookieIn } from "../options/cookie.ts";
import { editOf, storedValuesOf, type Values } from "../options/values.ts";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { Form, TextField } from "../parts/form.tsx";
import { PageLink } from "../parts/screen.tsx";
import { tell, useAction } from "../state/acting.ts";
import { ApiError, asApiError, call, type WatchInFull } from "../state/api.ts";
import { useLive } from "../state/loading.ts";
import { outcomeOf } from "./actions.ts";

interface Gate {
  login: Login;
  /** The values of the watch's form. */
  values: Values;
  /** The page, for the reader to open. */
  url: string;
  /** Takes the values that hold the login. What it throws is shown beside the field. */
  onLogin(some: Partial<Values>): Promise<void> | void;
}

const STILL_OUT = {
  cookie:
    "That is saved, but the page still does not let the watch in. Sign in there, and copy the whole cookie again.",
  password: "That is saved, but the page still does not let the watch in. Check the name and the password.",
};

/** Saves the login and checks at once, which tells of whatever changed while the watch was signed out. */
export function LetIn({ watch }: { watch: WatchInFull }): ComponentChildren {
  const { route } = useLocation(), { id, needs_login: login } = watch, saved = storedValuesOf(watch);
  const onLogin = async (some: Partial<Values>) => {
    await call("PATCH /watches/{id}", {
      id,
      ...editOf(saved, { ...saved, ...some }),
      based_on: watch.revision,
    });
    const result = await call("POST /watches/{id}/check", { id });
    if ((await call("GET /watches/{id}", { id })).needs_login) throw new ApiError("usage", STILL_OUT[login!]);
    if (result.status === "failed") return tell({ text: `Saved. ${result.error!.message}`, failed: true });
    if (result.status !== "changed") {
      return tell({ text: ["Signed in.", outcomeOf(result), ...result.notes ?? []].join(" ") });
    }
    route(`/changes/${result.notification_seq}`);
    tell({ text: "Signed in. This has changed since the watch last saw the page." });
  };
  const mayLogIn = login && !watch.removed && !watch.parent;
  return mayLogIn && (
    <LoginButton login={login} values={saved} url={addressAt(watch, Date.now())} onLogin={onLogin} />
  );
}

/** The same for an alert, as long as its watch is still signed out. */
export function StillSignedOut({ id }: { id: number }): ComponentChildren {
  const watch = useLive("GET /watches/{id}", { id }).data;
  return watch && <LetIn watch={watch} />;
}

export function LoginButton(gate: Gate): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button look="primary" icon={KeyRound} onClick={() => setOpen(true)}>Sign it in</Button>
      {isOpen && <LoginDialog {...gate} onClose={() => setOpen(false)} />}
    </>
  );
}

function LoginDialog({ login, values, url, onLogin, onClose }: Gate & { onClose(): void }): JSX.Element {
  const [user, setUser] = useState(""), [secret, setSecret] = useState("");
  const action = useAction(async () => {
    try {
      await onLogin(login === "cookie" ? withCookie(values, secret) : withPassword(user, secret));
    } catch (error) {
      const { code, message, field } = asApiError(error);
      throw new ApiError(code, message, code === "usage" && field !== "user" ? "secret" : field);
    }
    onClose();
  });
  const field = { name: "secret", value: secret, onValue: setSecret };
  return (
    <Dialog title="Sign this watch in" onClose={onClose}>
      <Form action={action} buttons={<Button look="primary" busy={action.busy}>Sign in and check</Button>}>
        {login === "cookie"
          ? (
            <>
              <ol class="steps">
                <li>
                  On a computer, open <PageLink url={url} /> and sign in there.
                </li>
                <li>
                  Press F12, choose <b>Network</b>, and reload the page.
                </li>
                <li>
                  Click the first row. Under <b>Request headers</b>, copy the value of <b>Cookie</b>.
                </li>
              </ol>
              <TextField
                {...field}
                label="Cookie"
                kind="lines"
                hint="It is kept as a secret, and sent only to that site. It works until you sign out there."
                autoFocus
              />
            </>
          )
          : (
            <>
              <TextField name="user" label="User name" value={user} onValue={setUser} autoFocus />
              <TextField {...field} label="Password" kind="secret" hint="It is sent only to that site." />
            </>
          )}
      </Form>
    </Dialog>
  );
}

function withCookie({ headers }: Values, pasted: string): Partial<Values> {
  const cookie = cookieIn(pasted);
  if (!cookie) {
    throw new ApiError("usage", "A cookie looks like session=a1b2c3. Copy the whole value of Cookie.");
  }
  const others = headers.split("\n").filter((line) => line.trim() && !/^\s*cookie\s*:/i.test(line));
  return { headers: [...others, `Cookie: ${cookie}`].join("\n") };
}

function withPassword(user: string, password: string): Partial<Values> {
  if (!user.trim()) throw new ApiError("usage", "Give the user name.", "user");
  return { basic_auth: `${user.trim()}:${password}` };
}
