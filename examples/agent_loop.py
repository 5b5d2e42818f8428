"""Recall and commit around an agent's loop, and task success with and without memory.

    OPENAI_API_KEY=… python examples/agent_loop.py MODEL

Put your own tasks, tools and check in place of these. For τ-bench, open the workspace and project
that `benchmarks.tau2` prepared from the train tasks, and run the test tasks with `learn` off and
without `for_user`.
"""

import json
import sys
import tempfile
from statistics import mean

from openai import OpenAI

from openviking import OpenViking

# Each customer has a memory of their own. A lesson is shared once three of them support it.
CONFIG = {"memory": {"shared_experience": True}}
TRAIN = {
    "ann": "Please refund order A-17.",
    "bob": "Refund my order B-42, it arrived broken.",
    "cy": "I want order E-26 refunded.",
}
TEST = {"dee": "I would like a refund for order C-58.", "eve": "Can you refund order D-93?"}
PARAMETERS = {"type": "object", "properties": {"order_id": {"type": "string"}}}
TOOLS = [
    {"type": "function", "function": {"name": name, "parameters": PARAMETERS}}
    for name in ("create_return", "refund_order")
]


def run_task(llm, model, task, ov=None, learn=False):
    """Returns whether the order was refunded with no failed call."""
    lessons = ov.recall(task).text if ov else ""
    messages = [
        {"role": "system", "content": f"You are a shop's support agent.\n{lessons}"},
        {"role": "user", "content": task},
    ]
    done, errors = set(), 0
    for _ in range(10):
        reply = llm.chat.completions.create(model=model, messages=messages, tools=TOOLS)
        messages.append(message := reply.choices[0].message)
        if not message.tool_calls:
            break
        for call in message.tool_calls:
            if call.function.name == "refund_order" and "create_return" not in done:
                result, errors = "Error: this order cannot be refunded yet", errors + 1
            else:
                result = json.dumps({"ok": True})
                done.add(call.function.name)
            messages.append({"role": "tool", "tool_call_id": call.id, "content": result})
    if ov and learn:
        session = ov.session()
        session.add_messages(messages)
        session.commit(outcome="success" if "refund_order" in done else "failure").wait()
    return "refund_order" in done and not errors


def compare(llm, model, ov):
    for customer, task in TRAIN.items():
        run_task(llm, model, task, ov.for_user(customer), learn=True)
    alone = [run_task(llm, model, task) for task in TEST.values()]
    helped = [run_task(llm, model, task, ov.for_user(name)) for name, task in TEST.items()]
    return {"without memory": mean(alone), "with memory": mean(helped)}


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, OpenViking(folder, config=CONFIG) as memory:
        print(compare(OpenAI(), sys.argv[1], memory))
