/** How raw answers become scores. A name is never reused: a change of rule is a new version. */
export const PROTOCOLS = {
  "lab-v1": "The default. It finds the answer in any reasonable reply, and gives an empty essay nothing.",
  "authors-v1": "The scorer of the StudentSim authors' `eval` command (revision 1a78094), defects included.",
};
export type ProtocolName = keyof typeof PROTOCOLS;

export const PROTOCOL_NAMES = Object.keys(PROTOCOLS) as ProtocolName[];
export const DEFAULT_PROTOCOL: ProtocolName = "lab-v1";
