# Copy this to .github/workflows/ in the students' template repository.
name: Grade
on: [push, workflow_dispatch]

permissions:
  contents: read

jobs:
  grade:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - id: loopgrade
        uses: OWNER/loopgrade@main # where your copy of loopgrade is, and a tag or commit of it
        with:
          submission: answers
          keys: .github/keys.json # from `loopgrade export`; the student can read it
          feedback: hint
          min-score: 60
          format: html
      - if: ${{ !cancelled() && steps.loopgrade.outputs.reports != '' }}
        uses: actions/upload-artifact@v4
        with:
          name: feedback
          path: ${{ steps.loopgrade.outputs.reports }}
