// The built package. It and the benchmark both find the one bitecs in the project's node_modules.
export * from '../dist/index.js';
