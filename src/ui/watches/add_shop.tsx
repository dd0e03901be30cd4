/** Watching a product at one more shop. The first such shop makes the group. */
import { Plus } from "lucide-preact";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { itemAddress } from "../../core/address/item_address.ts";
import { shortUrl } from "../../core/titles.ts";
import { describeProduct } from "../../kinds/product/wording.ts";
import { clip } from "../../util/text.ts";
import { LABELS } from "../../web/labels.ts";
import { Button } from "../parts/controls.tsx";
import { Dialog } from "../parts/dialog.tsx";
import { CheckField, Form, TextField } from "../parts/form.tsx";
import { tell, useAction } from "../state/acting.ts";
import { ApiError, asApiError, call, type WatchInFull } from "../state/api.ts";

const MAX_GROUP_CHARS = 50;

export function AddShop({ watch }: { watch: WatchInFull }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button icon={Plus} onClick={() => setOpen(true)}>Add another shop</Button>
      {isOpen && <ShopDialog watch={watch} onClose={() => setOpen(false)} />}
    </>
  );
}

function ShopDialog({ watch, onClose }: { watch: WatchInFull; onClose(): void }): JSX.Element {
  const usualName = watch.name === watch.url ? watch.product?.name ?? "" : watch.name;
  const [address, setAddress] = useState(""), [inBrowser, setInBrowser] = useState(false);
  const [group, setGroup] = useState(watch.group ?? clip(usualName, MAX_GROUP_CHARS));
  const action = useAction(async () => {
    if (!group.trim()) throw new ApiError("usage", "Give the group a name.", "group");
    const members = watch.in_group?.members ?? [watch];
    const fetching = { url: address.trim(), type: "product", adapter: inBrowser ? "browser" : null } as const;
    const { url, product, error } = await call("POST /preview", fetching);
    if (!product) throw new ApiError("usage", error?.message ?? "This page shows no product.", "url");
    if (members.some((member) => itemAddress(member.url) === itemAddress(url))) {
      throw new ApiError("usage", "This page is being watched already.", "url");
    }
    const { every, time_zone, confirm, tags } = watch,
      options = { ...fetching, group, every, time_zone, confirm, tags };
    const addAs = (shop: string) => call("POST /watches", { ...options, name: `${group.trim()} at ${shop}` });
    const { origin } = new URL(url),
      isNewSite = members.every((member) => new URL(member.url).origin !== origin);
    await addAs(shortUrl(isNewSite ? origin : url)).catch((error) =>
      asApiError(error).code === "watch_exists" ? addAs(shortUrl(url)) : Promise.reject(error)
    );
    if (!watch.group) await call("PATCH /watches/{id}", { id: watch.id, group });
    onClose();
    tell({ text: `Added ${product.name}: ${describeProduct(product)}.` });
  });
  return (
    <Dialog title="Add another shop" onClose={onClose}>
      <Form action={action} buttons={<Button look="primary" busy={action.busy}>Add this shop</Button>}>
        <TextField
          name="url"
          label="Address at the other shop"
          placeholder="Paste the address of the product's page"
          hint="You'll hear of the cheapest offer in stock, whichever shop has it."
          value={address}
          onValue={setAddress}
          autoFocus
        />
        {!watch.group && (
          <TextField
            name="group"
            label="Name of the group"
            value={group}
            onValue={setGroup}
          />
        )}
        <CheckField
          name="adapter"
          label={LABELS.adapter}
          hint="Slower, but needed where scripts fill in the price."
          checked={inBrowser}
          onCheck={setInBrowser}
        />
      </Form>
    </Dialog>
  );
}
