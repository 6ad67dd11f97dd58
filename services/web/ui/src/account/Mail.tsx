import { useQuery } from "@tanstack/react-query";
import { useState } from "react";

import { cache } from "../api/cache";
import { answer, api, type Schemas } from "../api/client";
import { read } from "../api/queries";
import { Explained } from "../controls/Failure";
import { Choice, Field } from "../controls/Field";
import { Form, type Values } from "../controls/Form";
import { Loaded } from "../controls/Loading";
import { notify } from "../controls/Notices";
import { Section } from "../shell/Sheet";

type MailChoice = Schemas["MailChoice"];

const mailQuery = read(["mail"], () => answer(api.GET("/api/v1/me/mail")));
const show = (choice: MailChoice) => cache.setQueryData(mailQuery.queryKey, choice);

/** Each hour of the day in UTC, as this person's clock shows it, earliest first. */
function hours() {
  const times = Array.from({ length: 24 }, (_, hour) => new Date(new Date().setUTCHours(hour, 0)));
  return times.toSorted((a, b) => a.getHours() - b.getHours());
}

export function Mail() {
  return (
    <Section
      title="Mail"
      lead="What reaches your inbox can be mailed to you, unless you read it first."
    >
      <Loaded read={useQuery(mailQuery)}>
        {(choice) =>
          choice.available ? (
            <>
              <Choosing choice={choice} />
              {choice.failure && <Explained causes={[choice.failure]} advice={null} />}
              {choice.frequency !== "never" && !choice.confirmed && <Confirming choice={choice} />}
            </>
          ) : (
            <p className="card nothing">This site sends no mail. Its operator can set that up.</p>
          )
        }
      </Loaded>
    </Section>
  );
}

function Choosing({ choice }: { choice: MailChoice }) {
  const [frequency, setFrequency] = useState(choice.frequency);
  const [address, setAddress] = useState(choice.address ?? "");
  const [hour, setHour] = useState(choice.hour);
  const needsCode = frequency !== "never" && !(choice.confirmed && address === choice.address);
  const save = async () => {
    const body = { frequency, address: address || null, hour };
    show(await answer(api.PUT("/api/v1/me/mail", { body })));
    if (!needsCode) notify("Your choice has been saved.");
  };
  return (
    <Form action={needsCode ? "Send a code" : "Save"} className="card stack" keep onSubmit={save}>
      <Choice
        legend="Mail me"
        options={[
          { value: "never", label: "Never" },
          { value: "at-once", label: "At once" },
          { value: "daily", label: "Once a day" },
        ]}
        value={frequency}
        onChange={setFrequency}
      />
      <Field
        label="Address"
        hint={
          choice.case_text
            ? "Mail from this site quotes names of cases, titles, reasons and comments."
            : "Mail says who did what, with a link. It quotes nothing from your cases."
        }
      >
        <input
          type="email"
          autoComplete="email"
          required={frequency !== "never"}
          value={address}
          onChange={({ target }) => setAddress(target.value)}
        />
      </Field>
      {frequency === "daily" && (
        <Field label="At">
          <select value={hour} onChange={({ target }) => setHour(Number(target.value))}>
            {hours().map((time) => (
              <option key={time.getUTCHours()} value={time.getUTCHours()}>
                {time.toLocaleTimeString(undefined, { timeStyle: "short" })}
              </option>
            ))}
          </select>
        </Field>
      )}
    </Form>
  );
}

function Confirming({ choice }: { choice: MailChoice }) {
  const confirm = async (value: Values) => {
    show(await answer(api.POST("/api/v1/me/mail/confirm", { body: { code: value("code") } })));
    notify("Your address is confirmed.");
  };
  return (
    <Form action="Confirm" className="card stack" onSubmit={confirm}>
      <Field
        label="Code"
        hint={`From the mail to ${choice.address}. Nothing else is sent until then.`}
      >
        <input name="code" autoComplete="one-time-code" required />
      </Field>
    </Form>
  );
}
