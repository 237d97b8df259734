# The commands of microsoft/StudentSim. Copy this into lab.yaml, or pass it as --config.
# Install that package where jobs run, and give each `program` its full path unless it is in PATH.
commands:
  studentsim-train-pooled:
    description: Stage 1 with the StudentSim authors' trainer.
    program: studentsim-train
    arguments: [--config, "{config}"]
    parameters: &model
      modelType: { type: text, default: qwen3, description: "The base model's family, as ms-swift names it." }
    gpus: 0
    environment: &training # ms-swift starts a process for each GPU only when told to. The config's world_size is the same number.
      NPROC_PER_NODE: "{processes}"
      MASTER_PORT: "{port}"
      # Without this, ms-swift looks for the base model on ModelScope.
      USE_HF: 1
      HF_HUB_DISABLE_TELEMETRY: 1
    secrets: [HF_TOKEN]
    inputs: { config: pooled }
    outputs: { adapters: pooled, metrics: logging.jsonl }

  studentsim-train-students:
    description: Stage 2 with the StudentSim authors' trainer, continued from a pooled adapter.
    program: studentsim-train
    arguments: [--config, "{config}", --roster, "{roster}"]
    parameters: *model
    gpus: 0
    environment: *training
    secrets: [HF_TOKEN]
    inputs: { config: students, adapters: pooled }
    outputs: { adapters: students, metrics: logging.jsonl, studentFailure: Stage-2 failed for }

  studentsim-eval:
    description: Each student's adapter, decoded and scored by the StudentSim authors' code.
    program: studentsim-eval
    arguments:
      - --domain={domain}
      - --base-model={baseModel}
      - --adapter-root={adapters}
      - --roster={roster}
      - --single-turn-dir={data}/test_st
      - --multi-turn-dir={data}/test_mt
      - --raw-dir={output}/raw
      - --out={output}/results.json
    gpus: 0
    # No NPROC_PER_NODE: answers are matched to records by their order, so one process must write them.
    environment: { USE_HF: 1, HF_HUB_DISABLE_TELEMETRY: 1 }
    secrets: [HF_TOKEN]
    inputs: { records: [test], adapters: students }
    outputs: { results: results.json, answers: raw }
