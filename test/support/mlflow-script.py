"""Uses MLflow's client as a training script does, and prints what it reads back."""

import json
import math

import mlflow

client = mlflow.MlflowClient()
mlflow.set_experiment("stage 1")
with mlflow.start_run(run_name="pooled") as run:
    mlflow.log_params({"rank": 128, "resume_from_checkpoint": None, "template": "x" * 7000}, synchronous=False)
    for step, loss in enumerate([2.5, math.nan, math.inf, -math.inf]):
        mlflow.log_metrics({"loss": loss, "eval/accuracy": step / 4}, step=step, synchronous=False)
    mlflow.flush_async_logging()
    mlflow.set_tag("student", "S01")
run_id = run.info.run_id

with mlflow.start_run(run_id=run_id):
    resumed = client.get_run(run_id).info
    mlflow.log_param("resume_from_checkpoint", "checkpoint-2")
    mlflow.log_metric("loss", 1.5, step=2)
    try:
        mlflow.log_text("hello", "notes.txt")
        artifact_error = None
    except Exception as error:
        artifact_error = str(error)

default_run = client.create_run("0")
[found] = mlflow.search_runs(filter_string="metrics.`eval/accuracy` > 0.5", output_format="list")
print(
    json.dumps(
        {
            "id": run_id,
            "resumed": [resumed.status, resumed.end_time],
            "found": [
                found.info.run_name,
                found.info.status,
                repr(found.data.metrics["loss"]),
                found.data.tags["student"],
            ],
            "history": [[point.step, repr(point.value)] for point in client.get_metric_history(run_id, "loss")],
            "artifactError": artifact_error,
            "defaultExperiment": client.get_experiment(default_run.info.experiment_id).name,
        }
    )
)
