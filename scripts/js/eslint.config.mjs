import js from "@eslint/js";

// tsc knows the browser's names and those that the report's scripts share, so undefined ones are left to it.
export default [
  js.configs.recommended,
  { rules: { "no-undef": "off" } },
  { files: ["src/report/html/*.js"], languageOptions: { sourceType: "script" } },
];
