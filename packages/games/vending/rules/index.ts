export { vendingRules } from './machine.ts';
