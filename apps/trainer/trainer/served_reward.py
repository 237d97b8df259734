"""The reward is the runner's. This asks for it."""

import json
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

from .protocol import Message

# None where the student's endpoint gave no answer.
Reward = dict[str, Any] | None
ROLLOUTS_PER_REQUEST = 1024


class ServedReward(Message):
    url: str
    secret: str

    def score(self, episode_ids: list[str], texts: list[str]) -> list[Reward]:
        rollouts = [{"episodeId": id, "guidance": text} for id, text in zip(episode_ids, texts, strict=True)]
        starts = range(0, len(rollouts), ROLLOUTS_PER_REQUEST)
        return [reward for start in starts for reward in self.post(rollouts[start : start + ROLLOUTS_PER_REQUEST])]

    def post(self, rollouts: list[dict[str, str]]) -> list[Reward]:
        headers = {"authorization": f"Bearer {self.secret}", "content-type": "application/json"}
        request = Request(self.url, json.dumps({"rollouts": rollouts}).encode(), headers)
        # It is on this machine, so no proxy of the environment's may see the secret.
        with build_opener(ProxyHandler({})).open(request) as response:
            rewards: list[Reward] = json.load(response)["rewards"]
        return rewards
