export { readColor, readWholeNumber } from './answers.ts';
export * from './flight.ts';
export * from './lettering.ts';
export * from './picture.ts';
export * from './random.ts';
export * from './ranges.ts';
export * from './schema.ts';
export * from './shapes.ts';
export * from './svg.ts';
