import fc from "fast-check";
import { expect, it } from "vitest";
import { isReasoning } from "../core/endpoints/endpoint.ts";
import { InputError } from "../core/input-error.ts";
import { parseConfiguration, readConfiguration } from "./configuration.ts";

const LOCAL = "kind: compatible, model: m, baseUrl: 'http://127.0.0.1:8080/v1/'";
const withEndpoint = (settings: string): string => `endpoints:\n  mine: { ${settings} }`;

function complaintAbout(text: string): string {
  try {
    parseConfiguration(text, "lab.yaml");
    return "";
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return (error as Error).message;
  }
}

it("reads endpoints, with defaults and with settings merged from another", () => {
  const text = `endpoints:\n  one: &one { ${LOCAL} }\n  two: { <<: *one, concurrency: 9 }`;
  expect(parseConfiguration(text, "lab.yaml").endpoints).toMatchObject([
    { name: "one", baseUrl: "http://127.0.0.1:8080/v1", concurrency: 4 },
    { name: "two", model: "m", concurrency: 9 },
  ]);
});

it.each(["", "# Nothing yet.", "endpoints:"])("takes %j as having no endpoint", (text) => {
  expect(parseConfiguration(text, "lab.yaml")).toMatchObject({ endpoints: [], executors: [{ name: "local" }] });
});

it("misses only a file that was asked for", () => {
  expect(readConfiguration("no-such-folder").endpoints).toEqual([]);
  expect(() => readConfiguration(".", "no-such.yaml")).toThrow("There is no configuration file no-such.yaml.");
});

it.each([
  [withEndpoint(`${LOCAL}, concurrency: 0`), /^lab.yaml: endpoints.mine.concurrency: /],
  [withEndpoint("kind: openai, model: gpt-4o, keyVariable: KEY"), /^lab.yaml: endpoints.mine.prices: give/],
  [withEndpoint("kind: other"), /^lab.yaml: endpoints.mine.kind: .*azure/],
  [`endpoints:\n  My Model: { ${LOCAL} }`, /^lab.yaml: endpoints.My Model: name it with/],
  [withEndpoint(`${LOCAL}, apiKey: sk-secret`), /^lab.yaml: endpoints.mine: .*apiKey/],
  [withEndpoint(`${LOCAL}, keyVariable: sk-secret`), /keyVariable: .* and not the key/],
  [withEndpoint("kind: compatible, model: m, baseUrl: 'http://a:sk-secret@127.0.0.1'"), /baseUrl: .*credentials/],
  ["executors: { second: { kind: local } }", /^lab.yaml: executors.second: the name local and the kind/],
  ["executors: { local: { kind: slurm } }", /^lab.yaml: executors.local: the name local and the kind/],
  ["executors: { r: { kind: ray, url: 'http://a:sk-secret@127.0.0.1' } }", /executors.r.url: .*credentials/],
  ["retries: { lost: -1 }", /^lab.yaml: retries.lost: /],
  ["endpoints:\n  a: 1\n  a: sk-secret", /^lab.yaml, line 3: .*duplicate key/],
  ["endpoints: *sk-secret", /^lab.yaml: an alias/],
])("names the place and quotes no value in %j", (text, complaint) => {
  expect(complaintAbout(text)).toMatch(complaint);
  expect(complaintAbout(text)).not.toContain("sk-secret");
});

it("meets any text with a complaint that names the file, or none", () => {
  const pieces = fc.constantFrom("endpoints", ": ", "\n", "  ", "- ", "{", "}", "*a", "&a ", "<<", '"', "---", "kind");
  const property = fc.property(fc.string({ unit: pieces }), (text) => /^(lab\.yaml|$)/.test(complaintAbout(text)));
  fc.assert(property, { seed: 1, numRuns: 500 });
});

it("tells reasoning models by name", () => {
  const reasons = (model: string): boolean =>
    isReasoning({ ...parseConfiguration(withEndpoint(LOCAL), "lab.yaml").endpoints[0], model });
  expect(["o1", "o4-mini", "gpt-5", "gpt-5.4-mini", "ft:o4-mini:lab"].filter((name) => !reasons(name))).toEqual([]);
  expect(["gpt-4o", "gpt-4.1", "gpt-35-turbo", "olmo-2", "gpt2"].filter(reasons)).toEqual([]);
});
