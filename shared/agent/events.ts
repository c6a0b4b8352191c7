export type AgentEvent = never;
