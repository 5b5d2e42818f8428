// `ov connect` writes and removes this file. It runs OpenViking memory's hooks in OpenCode.
import { spawn } from "node:child_process"

const COMMAND = []
const TIMEOUT_MS = 15000
// `opencode run` exits within this time of its last answer, and cannot be sent back.
const SETTLE_MS = 500

// If the hook is missing, broken or slow, the reply is empty and OpenCode goes on.
const runHook = (event) =>
  new Promise((resolve) => {
    const child = spawn(COMMAND[0], COMMAND.slice(1), {
      stdio: ["pipe", "pipe", "ignore"],
      timeout: TIMEOUT_MS,
      killSignal: "SIGKILL",
      windowsHide: true,
    })
    const chunks = []
    child.stdout.on("data", (chunk) => chunks.push(chunk))
    child.on("close", () => resolve(Buffer.concat(chunks).toString()))
    child.on("error", () => resolve(""))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify(event))
  })
    .then(JSON.parse)
    .catch(() => ({}))

export const OpenViking = async ({ client, directory }) => {
  // By its id, each session that has had a prompt. A subagent's `root` is its user's session.
  const sessions = new Map()

  const rootOf = async (id) => {
    const found = await client.session.get({ path: { id } }).catch(() => ({}))
    return found.data?.parentID ? rootOf(found.data.parentID) : id
  }

  const hook = async (name, id, fields) => {
    const root = sessions.get(id)?.root ?? id
    const about = { session_id: root, agent_id: root === id ? null : id, cwd: directory }
    const reply = await runHook({ hook_event_name: name, ...about, ...fields })
    if (reply.notice) {
      client.tui.showToast({ body: { message: reply.notice, variant: "info" } }).catch(() => {})
    }
    return reply
  }

  const stop = async (id, session) => {
    const { turn } = session
    session.turn = null
    await new Promise((resolve) => setTimeout(resolve, SETTLE_MS))
    if (!sessions.has(id) || session.turn) return
    const { objection } = await hook("Stop", id, { stop_hook_active: !turn.isTyped })
    if (!objection || session.turn) return
    // Without `agent` and `model`, a session in plan mode would go on in the default mode.
    const parts = [{ type: "text", text: objection, synthetic: true }]
    const body = { agent: turn.agent, model: turn.model, parts }
    await client.session.promptAsync({ path: { id }, body })
  }

  return {
    "chat.message": async ({ sessionID: id }, { message, parts }) => {
      const replies = []
      if (!sessions.has(id)) {
        const root = await rootOf(id)
        sessions.set(id, { root })
        const start = root === id ? "SessionStart" : "SubagentStart"
        replies.push(await hook(start, id, { source: "resume" }))
      }
      const session = sessions.get(id)
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic && !part.ignored)
      if (session.root === id) {
        session.turn = { agent: message.agent, model: message.model, isTyped: typed.length > 0 }
        const prompt = typed.map((part) => part.text).join("\n")
        replies.push(await hook("UserPromptSubmit", id, { prompt }))
      }
      const text = replies.flatMap((reply) => reply.context || []).join("\n")
      if (text) {
        // Parts are sorted by their ids.
        const place = { id: `${parts.at(-1)?.id ?? `prt_${message.id}`}m`, messageID: message.id }
        parts.push({ ...place, sessionID: id, type: "text", text, synthetic: true })
      }
    },

    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      const reply = await hook("PreToolUse", sessionID, { tool_name: tool, tool_input: args })
      if (reply.objection) throw new Error(reply.objection)
    },

    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      // The result of an MCP tool has `content` in place of `output`.
      const said = result?.output ?? result?.content?.map((block) => block.text)
      const call = { tool_name: tool, tool_input: args }
      const { context } = await (result?.metadata?.exit || result?.isError
        ? hook("PostToolUseFailure", sessionID, { ...call, error: said })
        : hook("PostToolUse", sessionID, { ...call, tool_response: said }))
      if (context && typeof result?.output === "string") result.output += `\n\n${context}`
      else if (context) result?.content?.push({ type: "text", text: context })
    },

    event: async ({ event: { type, properties } }) => {
      const id = properties?.sessionID
      const session = sessions.get(id)
      if (!session) return
      // A turn that failed, or that the user interrupted, is not sent back.
      if (type === "session.error") session.turn = null
      if (type === "session.idle" && session.turn) await stop(id, session).catch(() => {})
      if (type === "session.compacted") await hook("PreCompact", id)
    },

    dispose: async () => {
      const own = [...sessions].filter(([id, session]) => session.root === id)
      sessions.clear()
      await Promise.all(own.map(([id]) => hook("SessionEnd", id)))
    },
  }
}
