default:
  image: debian:12
  before_script:
    - apt-get update && apt-get install -y git git-lfs npm ./ci/toonbench.deb

workflow:
  rules:
    - if: $CI_PIPELINE_SOURCE == "merge_request_event"

shard:
  parallel: 3
  variables:
    GIT_DEPTH: 0
  script:
    - git config --global --add safe.directory "$PWD"
    - if [ -f .gitattributes ] && grep -q filter=lfs .gitattributes; then git lfs fetch origin "$CI_MERGE_REQUEST_DIFF_BASE_SHA"; fi
    - if [ -f package-lock.json ]; then npm ci; fi
    - toonbench run shader-tests --against "$CI_MERGE_REQUEST_DIFF_BASE_SHA" --shard "$CI_NODE_INDEX/$CI_NODE_TOTAL" --out "shard-$CI_NODE_INDEX"
  artifacts:
    when: always
    paths: [shard-*]

report:
  needs: [shard]
  when: always
  script:
    - toonbench report shard-* --out report
  artifacts:
    when: always
    paths: [report]
    reports:
      junit: report/junit.xml
