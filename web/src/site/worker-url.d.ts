/** The address of the built `src/site/worker.ts`. A plugin in `vite.site.config.ts` makes this module. */
declare module "virtual:worker-url" {
  const url: string;
  export default url;
}
