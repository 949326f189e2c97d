import js from "@eslint/js";

// tsc knows the names that the page's scripts share, so undefined ones are left to it.
export default [js.configs.recommended, { languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } }];
