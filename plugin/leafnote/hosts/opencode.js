// Written by `leafnote init`, which also renews it. It hands OpenCode's events to `leafnote hook`.
import { spawnSync } from "node:child_process"
import { delimiter, isAbsolute } from "node:path"

const COMMAND = []
const TOOLS = ["bash", "read", "edit", "write", "apply_patch"]
const TIMEOUT_MS = 30_000

export const Leafnote = async ({ directory, client }) => {
  const startTexts = new Map()
  const subagents = new Map() // To the session that started each.
  const turns = new Map() // By session: the model, the last reply and the calls that failed.
  const smallModels = new Map() // By provider.
  // Neither a module nor a program of the project's may be run in leafnote's place.
  const PATH = (process.env.PATH ?? "").split(delimiter).filter(isAbsolute).join(delimiter)
  const env = { ...process.env, PATH, PYTHONPATH: "" }

  // Synchronous, because `opencode run` exits without waiting for the handler of its last event.
  const hook = (hook_event_name, session_id, fields = {}) => {
    const input = JSON.stringify({ hook_event_name, session_id, cwd: directory, ...fields })
    try {
      const { stdout } = spawnSync(COMMAND[0], COMMAND.slice(1), { input, env, cwd: directory, timeout: TIMEOUT_MS })
      const { systemMessage: message, hookSpecificOutput } = JSON.parse(stdout)
      if (message) client.tui.showToast({ body: { message, variant: "info" } }).catch(() => {})
      return hookSpecificOutput ?? {}
    } catch {
      return {} // leafnote had nothing to say, or is not installed.
    }
  }

  const start = (session, source) => {
    const event = subagents.has(session) ? "SubagentStart" : "SessionStart"
    startTexts.set(session, hook(event, session, { source }).additionalContext)
  }

  const stop = (session) => {
    const { providerID, modelID, reply, failed } = turns.get(session) ?? {}
    const model = providerID && `${providerID}/${smallModels.get(providerID) ?? modelID}`
    hook("Stop", session, { model, last_assistant_message: reply, failed_calls: failed })
  }

  return {
    event: async ({ event: { type, properties } }) => {
      const { info, part } = properties ?? {}
      if (info?.parentID && type.startsWith("session.")) subagents.set(info.id, info.parentID)
      if (part?.state?.error) turns.get(subagents.get(part.sessionID) ?? part.sessionID)?.failed?.push(part)
      if (subagents.has(properties?.sessionID)) return
      if (type === "session.compacted") start(properties.sessionID, "compact")
      if (type === "session.idle") stop(properties.sessionID)
    },

    // The mark is stored, so that `leafnote learn` does not take the template for the person's words either.
    "command.execute.before": async ({ command, arguments: words }, { parts }) => {
      for (const part of parts) if (part.type === "text") part.metadata = { command: `/${command} ${words}` }
    },

    "chat.message": async (_, { message: { id: messageID, sessionID, model }, parts }) => {
      turns.set(sessionID, { ...model, failed: [] })
      // The system prompt is not stored, so a resumed session needs the whole start text too.
      if (!startTexts.has(sessionID)) start(sessionID, "startup")
      // A subagent's prompt and a synthetic part are not the person's words.
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (subagents.has(sessionID) || !typed.length) return
      const prompt = typed.map((part) => part.metadata?.command ?? part.text).join("\n")
      const text = hook("UserPromptSubmit", sessionID, { prompt }).additionalContext
      // Parts are ordered by id.
      if (text) parts.push({ id: `${parts.at(-1).id}z`, messageID, sessionID, type: "text", text, synthetic: true })
    },

    // OpenCode asks a provider's small model for a session's title.
    "chat.params": async ({ agent, model }) => {
      if (agent === "title") smallModels.set(model.providerID, model.id)
    },

    "experimental.text.complete": async ({ sessionID }, { text }) => {
      if (text) turns.set(sessionID, { ...turns.get(sessionID), reply: text })
    },

    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (startTexts.get(sessionID)) system.push(startTexts.get(sessionID))
    },

    "tool.execute.before": async ({ tool, sessionID }, { args }) => {
      if (tool !== "bash") return
      const reason = hook("PreToolUse", sessionID, { tool_name: tool, tool_input: args }).permissionDecisionReason
      if (reason) throw new Error(reason)
    },

    "tool.execute.after": async ({ tool, sessionID, args }, result) => {
      if (!TOOLS.includes(tool)) return
      const tool_response = tool === "bash" ? { output: result.output, exit: result.metadata?.exit } : {}
      const text = hook("PostToolUse", sessionID, { tool_name: tool, tool_input: args, tool_response }).additionalContext
      if (text) result.output += `\n\n${text}`
    },
  }
}
