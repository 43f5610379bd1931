// Replaces the app with a notice in a browser that is too old for it. It is ES5, so that any browser can run it.
(function () {
  // These arrived in Chrome 111, Firefox 115 and Safari 16.4, in that order.
  var isRecent =
    window.CSS &&
    CSS.supports('color', 'color-mix(in srgb, red, blue)') &&
    'toSorted' in Array.prototype &&
    matchMedia('(width >= 0px)').matches;
  if (isRecent) return;

  var notice = document.createElement('p');
  notice.setAttribute('role', 'alert');
  notice.style.padding = '2em';
  notice.textContent =
    'This browser is too old for Fairground. It needs Chrome or Edge 111, Firefox 115, Safari 16.4, or newer. ' +
    'Update the browser, or open this address in another one.';
  // The app starts only if it finds its root element.
  document.body.replaceChild(notice, document.getElementById('root'));
})();
