// ESLint rules that refuse CSS and APIs which one of the oldest browsers lacks, according to MDN's data.
// Syntax needs no rule, because the build rewrites it for those browsers. Newer CSS may be used inside `@supports`.
// The published compatibility plugins miss static methods, inherited members and CSS functions.
import { createRequire } from 'node:module';
import { OLDEST_BROWSERS } from '../apps/web/oldest-browsers.js';

const require = createRequire(import.meta.url);
const { api, browsers, css, javascript } = require('@mdn/browser-compat-data');

/** CSS that only decorates, and that a browser without it ignores. A vendor's own names are of this kind too. */
const DECORATION = /^(-|cursor$|scrollbar-|forced-color-adjust$|selection$)/;

function isAtMost(version, limit) {
  return version.replace('≤', '').localeCompare(limit, 'en', { numeric: true }) <= 0;
}

/** The build adds vendor prefixes to CSS, and not to scripts. */
function isSupported(statements, version, acceptsPrefix) {
  return [statements ?? []]
    .flat()
    .some(
      ({ version_added: added, version_removed: removed, flags, prefix, alternative_name: otherName }) =>
        added &&
        isAtMost(added, version) &&
        !(removed && isAtMost(removed, version)) &&
        !flags &&
        !otherName &&
        (acceptsPrefix || !prefix),
    );
}

/** A feature that MDN does not list passes. */
function check(context, node, name, feature, acceptsPrefix = false) {
  if (!feature?.__compat) return;
  const lacking = Object.entries(OLDEST_BROWSERS)
    .filter(([id, version]) => !isSupported(feature.__compat.support[id], version, acceptsPrefix))
    .map(([id, version]) => `${browsers[id].name} ${version}`);
  if (lacking.length > 0)
    context.report({ loc: node.loc, message: `${name} is not in ${lacking.join(', ')}.` });
}

/** MDN files some functions under the type that they give, such as `color-mix()` under `color`. */
function cssFunction(name) {
  return css.types[name] ?? Object.values(css.types).find((type) => type[name])?.[name];
}

function cssRule(context) {
  const { sourceCode } = context;

  /** Whether the node is inside an `@supports` that asks for this word. */
  function isGuarded(node, word) {
    return sourceCode
      .getAncestors(node)
      .some(
        ({ type, name, prelude }) =>
          type === 'Atrule' && name === 'supports' && sourceCode.getText(prelude).includes(word),
      );
  }

  function checkWord(node, word, name, feature) {
    if (feature && !DECORATION.test(word) && !isGuarded(node, word))
      check(context, node, name, feature, true);
  }

  const checkSelector = (node) => checkWord(node, node.name, `:${node.name}`, css.selectors[node.name]);
  return {
    Atrule: (node) => checkWord(node, node.name, `@${node.name}`, css['at-rules'][node.name]),
    Feature: (node) => checkWord(node, node.name, `(${node.name})`, css['at-rules'].media[node.name]),
    PseudoClassSelector: checkSelector,
    PseudoElementSelector: checkSelector,
    Declaration(node) {
      const name = node.property;
      const property = css.properties[name];
      if (property && DECORATION.test(name)) return;
      checkWord(node, name, name, property);
      // The value is read as text, because the parser leaves that of a custom property unparsed.
      const value = sourceCode.getText(node.value).replace(/(["']).*?\1|--[\w-]+|#\w+/g, '');
      for (const [, digit, word, bracket] of value.matchAll(/(\d)?([a-z][\w-]*)(\()?/g)) {
        if (digit) checkWord(node, word, `The unit ${word}`, css.types.length[word]);
        else if (bracket) checkWord(node, word, `${word}()`, property?.[word] ?? cssFunction(word));
        else checkWord(node, word, `${name}: ${word}`, property?.[word]);
      }
    },
  };
}

function apiNamed(name) {
  return api[name] ?? javascript.builtins[name] ?? javascript.builtins.Intl[name];
}

function apiRule(context) {
  const { program, getTypeAtLocation } = context.sourceCode.parserServices;
  const checker = program.getTypeChecker();

  /** The names of a type and of all that it extends, since MDN lists a member only where it is introduced. */
  function namesOf(type) {
    if (type.isUnionOrIntersection()) return type.types.flatMap(namesOf);
    const { symbol } = checker.getApparentType(type);
    // A type of our own may have the name of one of the browser's.
    if (!symbol?.declarations?.some((each) => program.isSourceFileDefaultLibrary(each.getSourceFile())))
      return [];
    const bases = checker.getDeclaredTypeOfSymbol(symbol).getBaseTypes() ?? [];
    // MDN has no separate names for a class's static side, a read-only view or an iterator object.
    return [
      symbol.name.replace(/Constructor$|^Readonly|(?<=^Iterator)Object$/, ''),
      ...bases.flatMap(namesOf),
    ];
  }

  function checkMember(node, object, member) {
    const type = getTypeAtLocation(object).getNonNullableType();
    const [name, feature] = [
      [object.name, api[object.name]?.[`${member}_static`]],
      ...namesOf(type).map((owner) => [owner, apiNamed(owner)?.[member]]),
    ].find(([, found]) => found) ?? [member, object.name === 'window' ? api[member] : undefined];
    check(context, node, `${name}.${member}`, feature);
  }

  return {
    'MemberExpression[computed=false]': (node) => checkMember(node, node.object, node.property.name),
    'ObjectPattern > Property[computed=false]': (node) => checkMember(node, node.parent, node.key.name),
    'Program:exit'() {
      const { through, variables } = context.sourceCode.scopeManager.globalScope;
      for (const { identifier, isValueReference } of [
        ...through,
        ...variables.flatMap((it) => it.references),
      ]) {
        const { name } = identifier;
        if (isValueReference) check(context, identifier, name, api.Window[name] ?? apiNamed(name));
      }
    },
  };
}

export const browserSupport = { rules: { css: { create: cssRule }, api: { create: apiRule } } };
