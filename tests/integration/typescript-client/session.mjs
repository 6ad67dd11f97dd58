// Drives a gateway with an official TypeScript client, and prints what it saw as JSON.
// Usage: node session.mjs CLIENT URL CASE_ID, with an agent token in CASEWRIGHT_TOKEN.

const [which, url, case_id] = process.argv.slice(2);

async function version1() {
  return {
    ...(await import("@modelcontextprotocol/sdk/client/index.js")),
    ...(await import("@modelcontextprotocol/sdk/client/streamableHttp.js")),
  };
}

const { Client, StreamableHTTPClientTransport } =
  which === "sdk" ? await version1() : await import("@modelcontextprotocol/client");

async function connect(token) {
  const options = which === "sdk" ? {} : { versionNegotiation: { mode: which } };
  const client = new Client({ name: "test", version: "1" }, options);
  const transport = new StreamableHTTPClientTransport(new URL(url), {
    requestInit: { headers: { Authorization: `Bearer ${token}` } },
  });
  await client.connect(transport);
  return { client, transport };
}

const { client, transport } = await connect(process.env.CASEWRIGHT_TOKEN);
const call = (name, more) => client.callTool({ name, arguments: { case_id, ...more } });

const status = await call("get_draft_status");
const change = {
  expected_working_revision: status.structuredContent.working_revision,
  title: "From TypeScript",
  operations: [{ type: "CreateClaim", ref: "$claim", text: "制動距離は12 m以内である" }],
};
const staged = await call("begin_change_group", change);
const seen = {
  protocol: transport.protocolVersion,
  instructions: client.getInstructions(),
  tools: (await client.listTools()).tools,
  prompt: await client.getPrompt({
    name: "extend_argument",
    arguments: { case_id, topic: "Wet rails" },
  }),
  staged,
  element: await call("get_element", { element_id: staged.structuredContent.created.$claim }),
  stale: await call("begin_change_group", change),
  stranger: await connect("no-such-token").then(
    () => "connected",
    (error) => String(error),
  ),
};
await client.close();
console.log(JSON.stringify(seen));
