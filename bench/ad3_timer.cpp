// Times the library of andre-martins/AD3 for `framespan bench --ad3`. It makes the call that `ad3_multi --exact=true`
// makes, with the same settings, and times nothing but that call.
//
// Usage: ad3_timer GRAPHS.fg RESULT.txt SECONDS
// The result is the mean microseconds for one graph.
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <memory>
#include <string>
#include <vector>

#include "ad3/FactorGraph.h"

struct Constraint {
  bool isXor;
  std::vector<int> literals;
};

struct Graph {
  std::vector<double> scores;
  std::vector<Constraint> constraints;
};

// The graphs of joint problems have only XOR and ATMOSTONE factors.
std::vector<Graph> readGraphs(const char *path) {
  std::ifstream file(path);
  std::vector<Graph> graphs;
  for (size_t variableCount, factorCount; file >> variableCount >> factorCount;) {
    Graph graph{std::vector<double>(variableCount), std::vector<Constraint>(factorCount)};
    for (double &score : graph.scores) file >> score;
    for (Constraint &constraint : graph.constraints) {
      std::string type;
      size_t size;
      file >> type >> size;
      constraint = {type == "XOR", std::vector<int>(size)};
      for (int &literal : constraint.literals) file >> literal;
    }
    graphs.push_back(graph);
  }
  return graphs;
}

std::unique_ptr<AD3::FactorGraph> build(const Graph &graph) {
  auto built = std::make_unique<AD3::FactorGraph>();
  for (double score : graph.scores) built->CreateBinaryVariable()->SetLogPotential(score);
  for (const Constraint &constraint : graph.constraints) {
    std::vector<AD3::BinaryVariable *> variables;
    std::vector<bool> negated;
    for (int literal : constraint.literals) {
      variables.push_back(built->GetBinaryVariable(std::abs(literal) - 1));
      negated.push_back(literal < 0);
    }
    if (constraint.isXor) built->CreateFactorXOR(variables, negated);
    else built->CreateFactorAtMostOne(variables, negated);
  }
  built->SetEtaAD3(0.1);
  built->AdaptEtaAD3(true);
  built->SetMaxIterationsAD3(1000);
  built->SetResidualThresholdAD3(1e-6);
  return built;
}

// Solves each graph once, and gives the seconds spent in the solver. Each is built afresh, since a solved one keeps state.
double solveAll(const std::vector<Graph> &graphs) {
  std::chrono::duration<double> spent(0);
  std::vector<double> posteriors, additional;
  double value;
  for (const Graph &graph : graphs) {
    auto built = build(graph);
    auto start = std::chrono::steady_clock::now();
    built->SolveExactMAPWithAD3(&posteriors, &additional, &value);
    spent += std::chrono::steady_clock::now() - start;
  }
  return spent.count();
}

int main(int argc, char **argv) {
  if (argc != 4) {
    std::cerr << "Usage: ad3_timer GRAPHS.fg RESULT.txt SECONDS\n";
    return 2;
  }
  const std::vector<Graph> graphs = readGraphs(argv[1]);
  const double seconds = std::atof(argv[3]);
  // The first pass is a warm-up, unless it takes all the time by itself.
  double spent = solveAll(graphs);
  int passes = 1;
  if (spent < seconds) {
    for (spent = 0, passes = 0; spent < seconds; passes++) spent += solveAll(graphs);
  }
  std::ofstream(argv[2]) << 1e6 * spent / (passes * graphs.size()) << "\n";
}
