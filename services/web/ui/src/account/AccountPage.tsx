import { useState } from "react";

import { answer, api } from "../api/client";
import { Button } from "../controls/Button";
import { Field } from "../controls/Field";
import { FormDialog, type Values } from "../controls/Form";
import { Notices, notify } from "../controls/Notices";
import { Prompts } from "../controls/Prompts";
import { Sheet } from "../shell/Sheet";
import { TopBar } from "../shell/TopBar";
import { Mail } from "./Mail";
import { useMe } from "./Session";
import { Tokens } from "./Tokens";
import { Users } from "./Users";

export function AccountPage() {
  const me = useMe();
  return (
    <Prompts>
      <title>Account · Casewright</title>
      <TopBar />
      <Sheet
        title="Account"
        lead={`Signed in as ${me.username}${me.site_admin ? ", a site admin" : ""}.`}
        actions={me.signs_in_with === "password" && <ChangePassword />}
      >
        <Mail />
        <Tokens />
        {me.site_admin && <Users />}
      </Sheet>
      <Notices />
    </Prompts>
  );
}

function ChangePassword() {
  const [open, setOpen] = useState(false);
  const change = async (value: Values) => {
    const body = { current_password: value("current"), new_password: value("new") };
    await answer(api.PUT("/api/v1/me/password", { body }));
    notify("Your password has been changed.");
  };
  return (
    <>
      <Button onClick={() => setOpen(true)}>Change password…</Button>
      {open && (
        <FormDialog
          title="Change your password"
          action="Change"
          onSubmit={change}
          onClose={() => setOpen(false)}
        >
          <Field label="Current password">
            <input name="current" type="password" autoComplete="current-password" required />
          </Field>
          <Field label="New password" hint="8 characters or more.">
            <input name="new" type="password" autoComplete="new-password" minLength={8} required />
          </Field>
        </FormDialog>
      )}
    </>
  );
}
