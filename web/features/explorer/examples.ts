interface Example {
  title: string;
  /** Needs no variables, and no role beyond viewer. */
  query: string;
}

export const EXAMPLES: Example[] = [
  {
    title: "The latest comparison",
    query: `# Which simulator is better, and how sure are we?
query LatestComparison {
  experiments(first: 1, filter: { status: [SUCCEEDED] }) {
    nodes {
      name
      comparison {
        provenance
        verdict
        systems {
          name
          metrics {
            fidelity { mean low high n }
            responsiveness { mean low high n }
          }
        }
        contrasts {
          metric
          baseline
          difference { mean low high n }
          adjustedPValue
        }
      }
    }
  }
}
`,
  },
  {
    title: "Every simulator in every domain",
    query: `# Each row has one run for each experiment, or null.
query AllDomains {
  overview {
    experiments { name dataset { domain } }
    rows {
      simulator
      runs {
        provenance
        protocol
        caveat
        metrics { fidelity { mean low high n } responsiveness { mean low high n } }
      }
    }
  }
}
`,
  },
  {
    title: "Scores by student, for a notebook",
    query: `# One row per run and student. Pass endCursor as "after" for the next page.
query ScoresByStudent {
  studentResults(first: 200) {
    nodes {
      student { pseudonym rating }
      run { name provenance experiment { name } }
      fidelity
      responsiveness
    }
    pageInfo { hasNextPage endCursor }
  }
}
`,
  },
  {
    title: "Responsiveness by guidance mode",
    query: `# Beside its controls, which say how much of it is due to the guidance.
query ResponsivenessByMode {
  evaluationRuns(first: 5, filter: { search: "studentsim", status: [SUCCEEDED] }) {
    nodes {
      experiment { name }
      provenance
      metrics {
        modes { mode records responsiveness { mean low high n } }
        noGuidance { mean low high n }
        shuffledGuidance { mean low high n }
      }
    }
  }
}
`,
  },
  {
    title: "The best runs of all experiments",
    query: `# Runs are comparable only on the same dataset and protocol.
query BestRuns {
  evaluationRuns(first: 10, sort: { by: FIDELITY, direction: DESC }) {
    nodes {
      name
      protocol
      provenance
      experiment { recipeName seed dataset { name contentHash } }
      metrics { fidelity { mean low high n } }
    }
  }
}
`,
  },
  {
    title: "Where an adapter came from",
    query: `query Lineage {
  adapters(first: 5, filter: { kind: [STUDENT] }) {
    nodes {
      name
      sha256
      parent { name sha256 }
      experiment { recipeName seed dataset { name contentHash } }
    }
  }
}
`,
  },
  {
    title: "What imports left out",
    query: `query ImportReports {
  datasets {
    nodes {
      name
      report { format read skipped { reason count } notes }
    }
  }
}
`,
  },
  {
    title: "How far the studies have come",
    query: `# Progress and agreement are all that a blind study shows.
query StudyProgress {
  studies {
    nodes {
      name
      state
      progress { ratings plannedRatings fullyRatedItems skips }
      agreement { scale { name } items nominal ordinal }
    }
  }
}
`,
  },
  {
    title: "Study results from strong raters",
    query: `# Results are null until a study is closed or unblinded.
query StrongRaters {
  studies(first: 5) {
    nodes {
      name
      results(subset: { minChessRating: 2000 }) {
        provenances
        verdict
        notes
        scales {
          scale { name }
          conditions { condition estimate { mean low high n } }
          contrasts { condition baseline difference { mean low high } adjustedPValue }
        }
      }
    }
  }
}
`,
  },
  {
    title: "Trained tutors and their automatic checks",
    query: `# Programs compute these checks on held-out positions. People's ratings are in the study.
query TutorChecks {
  tutorTrainings(first: 3) {
    nodes {
      name
      status
      comparison { provenance verdict confounds }
      conditions {
        name
        checks {
          reward { mean low high n }
          auditorGain { mean low high n }
          statesAnswer { mean low high n }
        }
      }
      study { name state }
    }
  }
}
`,
  },
  {
    title: "What a larger study could detect",
    query: `query StudySizes {
  studies(first: 1) {
    nodes {
      name
      small: plan(raters: 8, positions: 30) { ratings sensitivity { scale { name } detectableDifference } }
      large: plan(raters: 20, positions: 100) { ratings sensitivity { scale { name } detectableDifference } }
    }
  }
}
`,
  },
  {
    title: "The paper's figures",
    query: `query PublishedFigures {
  publishedResults(domain: CHESS) {
    provenance
    source
    rows { system fidelity responsiveness }
  }
}
`,
  },
];
