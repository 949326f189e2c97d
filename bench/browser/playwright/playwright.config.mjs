export default {
  fullyParallel: true,
  workers: "100%",
  reporter: "dot",
  outputDir: "results",
  use: { viewport: { width: 512, height: 512 }, launchOptions: JSON.parse(process.env.LAUNCH ?? "{}") },
};
