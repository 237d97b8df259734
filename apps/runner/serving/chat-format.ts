import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { Template } from "@huggingface/jinja";
import { Tokenizer } from "@huggingface/tokenizers";
import type { ChatMessage } from "../../../core/chat.ts";

/** chat.json, as the export writes it. */
interface ChatSettings {
  template: string;
  /** Such as `bos_token`, which a template may refer to. */
  specialTokens: Record<string, string>;
  endTokens: number[];
  contextTokens: number;
}

interface PreTokenizer {
  type: string;
  pretokenizers?: PreTokenizer[];
  [setting: string]: unknown;
}

/** How a ByteLevel step finds words. */
const WORDS = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;

const splitAt = (Regex: string): PreTokenizer => ({
  type: "Split",
  pattern: { Regex },
  behavior: "Isolated",
  invert: false,
});

/**
 * The library's own Digits and ByteLevel steps go by JavaScript's ideas of a digit and a space, which leave out ½ and
 * take in U+FEFF. Its Split step goes by Unicode's, as Python's tokenizers do.
 */
function inSplits(step: PreTokenizer): PreTokenizer {
  if (step.pretokenizers) return { ...step, pretokenizers: step.pretokenizers.map(inSplits) };
  if (step.type === "Digits") return splitAt(step.individual_digits ? "\\p{N}" : "\\p{N}+");
  if (step.type !== "ByteLevel" || step.use_regex === false || step.add_prefix_space) return step;
  return { type: "Sequence", pretokenizers: [splitAt(WORDS), { ...step, use_regex: false }] };
}

/** How an exported model's conversations become tokens, and its tokens text. */
export class ChatFormat {
  private readonly template: Template;

  private constructor(
    private readonly tokenizer: Tokenizer,
    readonly settings: ChatSettings,
  ) {
    this.template = new Template(settings.template);
  }

  static async open(folder: string): Promise<ChatFormat> {
    const [tokenizer, settings] = await Promise.all(
      ["tokenizer.json", "chat.json"].map(async (name) => JSON.parse(await readFile(join(folder, name), "utf8"))),
    );
    tokenizer.pre_tokenizer &&= inSplits(tokenizer.pre_tokenizer);
    return new ChatFormat(new Tokenizer(tokenizer, {}), settings);
  }

  prompt(messages: ChatMessage[]): number[] {
    const variables = { ...this.settings.specialTokens, messages, add_generation_prompt: true, enable_thinking: false };
    return this.encode(this.template.render(variables));
  }

  encode(text: string): number[] {
    return this.tokenizer.encode(text, { add_special_tokens: false }).ids;
  }

  decode(tokens: number[]): string {
    // A model's vocabulary is often padded beyond its tokenizer's.
    const known = tokens.filter((token) => this.tokenizer.id_to_token(token) !== undefined);
    if (known.length === 0) return "";
    return this.tokenizer.decode(known, { skip_special_tokens: true, clean_up_tokenization_spaces: false });
  }
}
