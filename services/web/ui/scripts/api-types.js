// Writes the API's types from the web service's own OpenAPI document. No server needs to run.
// Usage: node scripts/api-types.js [OUTPUT]. PYTHON names an interpreter that has casewright.
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import process from "node:process";
import openapiTS, { astToString } from "openapi-typescript";

const DESCRIBE = `
import json
from casewright_web.app import create_app
from casewright_web.settings import Settings
from casewright_wire.bus import Bus
from casewright_wire.memory import MemoryTransport
print(json.dumps(create_app(Bus(MemoryTransport()), Settings()).openapi()))
`;

const python = process.env.PYTHON ?? "../../../.venv/bin/python";
const document = JSON.parse(execFileSync(python, ["-c", DESCRIBE], { encoding: "utf8" }));
const types = await openapiTS(document, { defaultNonNullable: false });
writeFileSync(
  process.argv[2] ?? "src/api/schema.d.ts",
  `// Generated from the OpenAPI document by \`npm run types\`. Do not edit.\n\n${astToString(types)}`,
);
