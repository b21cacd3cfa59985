/** @file Writes the protocol's types for the type checker, from the JSON Schema that a server gives. */

import { mkdirSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";

import { compile } from "json-schema-to-typescript";

import { Server } from "./programs.js";

const FOLDER = new URL("../generated/", import.meta.url);

const server = await new Server(["--memory"], tmpdir()).start();
const { $defs } = await fetch(`${server.url}v1/schema.json`)
  .then((response) => response.json())
  .finally(() => server.stop());

// These two would repeat each of their variants under a second name.
delete $defs.Request;
delete $defs.Message;
// The page knows no game, and the only objects that the schema leaves open are scenes.
$defs.Kind = { type: "string" };
$defs.Setup = { tsType: "Record<string, string | number | boolean>" };
$defs.Object = { tsType: 'import("../../../web/scene/scene.js").Scene' };
Object.assign($defs.GameOption.properties, {
  default: { type: ["string", "number", "boolean"] },
  choices: { type: "array", items: { type: ["string", "number", "boolean"] } },
});

const options = { additionalProperties: false, unreachableDefinitions: true, format: false };
mkdirSync(FOLDER, { recursive: true });
writeFileSync(new URL("schema.d.ts", FOLDER), await compile({ type: "object", $defs }, "Schema", options));
