import { InputError } from "../../../../core/input-error.ts";
import type { NamedFloats } from "../../../../core/network/tensor.ts";
import { type HeadOutput, headsModel } from "../../../../core/tutoring/gates/heads.ts";
import { matrixOf, rowOf } from "../../../../core/tutoring/gates/rows.ts";
import { Session } from "../../../../runtime/session.ts";

/** Runs the heads on a simulator's states. */
export class HeadsSession {
  private constructor(
    private readonly matrices: NamedFloats,
    private readonly session: Session,
  ) {}

  static async open(matrices: NamedFloats): Promise<HeadsSession> {
    const { styles, scores } = headsModel(matrices);
    return new HeadsSession(matrices, await Session.open({ styles, scores }));
  }

  async run(states: Float32Array[]): Promise<HeadOutput[]> {
    if (states[0].length !== this.matrices.mean.shape[1]) {
      throw new InputError("These gates were trained on another simulator's hidden state.");
    }
    const { styles, scores } = await this.session.run({ ...this.matrices, states: matrixOf(states) });
    return states.map((_, row) => ({ styles: rowOf(styles, row), claimScores: rowOf(scores, row) }));
  }

  close(): Promise<void> {
    return this.session.close();
  }
}
