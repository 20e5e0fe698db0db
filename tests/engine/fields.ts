// One bundle for the tests, so that the readers and the engine's answers share a memory.
export { followingEdit } from "../../web/framework/grid/choices.js";
export { evaluated } from "../../web/input/constants.js";
export { parseMatrix, parseVector, readMatrix, readVector } from "../../web/input/matrix.js";
