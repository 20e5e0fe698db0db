#pragma once

#include <cstdint>

#include "density/workspace.hpp"
#include "model/model.hpp"

namespace plab {

/// A model that has been integrated: a probability distribution on the line or in the plane.
class Distribution {
 public:
  /// Each includes those before it, costs more, and can fail to settle where they do not.
  enum class Needs : std::uint8_t { Normalizer, Moments, Entropy };

  /// Throws an InputError, which calls the model `noun`, if it is not a density.
  Distribution(Workspace& workspace, const Model& model, Needs needs = Needs::Moments,
               const std::string& noun = "density");
  /// The same for a density as a caller describes it in the input `field`.
  Distribution(Workspace& workspace, const Density& density, const std::string& field,
               Needs needs = Needs::Moments)
      : Distribution(workspace, compile(workspace.graph, density, field), needs) {}
  /// A Gaussian, whose integrals are known.
  Distribution(Workspace& workspace, const Gaussian& gaussian);
  /// A model in the plane whose integrals are known roughly. It has no quantiles, slices or
  /// entropy.
  Distribution(Workspace& workspace, Model model, PlanePeaks peaks, const Gaussian& moments,
               double logNormalizer);

  [[nodiscard]] Workspace& workspace() const { return *workspace_; }
  [[nodiscard]] const Model& model() const { return model_; }
  [[nodiscard]] const Domain& domain() const { return domain_; }
  [[nodiscard]] int dimension() const { return domain_.dimension; }
  [[nodiscard]] bool isRough() const { return isRough_; }
  /// Normalised. The features' heights are of this function too.
  [[nodiscard]] Expr logDensity() const { return logDensity_; }
  /// The same, and −∞ outside the support.
  [[nodiscard]] Expr logDensityEverywhere() const;
  [[nodiscard]] const FeatureMap& features() const { return features_; }
  /// In the plane, the highest point of each slice, in order along the first axis.
  [[nodiscard]] const std::vector<Landmark>& crest() const { return crest_; }
  /// The highest landmark, or a slice's top where walls have hidden the peak from the search.
  [[nodiscard]] Landmark summit() const;
  /// In the plane, the log of the first unknown's marginal density, up to a constant, at the
  /// slices.
  [[nodiscard]] const std::vector<Point>& slices() const { return slices_; }
  /// Under an improper prior it is only a constant, and no evidence.
  [[nodiscard]] double logNormalizer() const { return logNormalizer_; }

  // As far as they were needed:
  [[nodiscard]] const std::optional<Vector>& mean() const { return mean_; }
  [[nodiscard]] const std::optional<Matrix>& covariance() const { return covariance_; }
  [[nodiscard]] std::optional<double> entropy() const { return entropy_; }
  /// For a posterior, its KL divergence from the prior.
  [[nodiscard]] std::optional<double> informationGain() const { return informationGain_; }

  /// On the line: the log density at each point, −∞ outside the support.
  [[nodiscard]] std::vector<double> logDensities(std::vector<double> points) const;
  /// The posterior that has this distribution as its prior.
  [[nodiscard]] Distribution updatedBy(Expr logLikelihood, Needs needs) const;

  /// The value of the first unknown with this probability below it, or above it.
  [[nodiscard]] double quantile(double probability, bool fromAbove = false) const;
  /// With equal tails, of the first unknown.
  [[nodiscard]] Span credibleInterval(double level) const;
  /// In the plane, the first unknown's support less endless tails that hold nothing.
  [[nodiscard]] Span extentOfMass() const;
  /// In the plane, the distribution with its unknowns in the other order, and its first kept to a
  /// span.
  [[nodiscard]] Distribution transposed(const Span& first) const;
  /// The probability of a box, accurate relative to itself however small it is.
  [[nodiscard]] double probability(const Box& box) const;
  /// ±∞ if it diverges, nothing if it does not exist. Throws UndefinedAt.
  [[nodiscard]] std::optional<double> expectation(Expr g) const;

 private:
  /// `logTarget` is the model's log density with its prior, if it has data, normalised.
  Distribution(Workspace& workspace, Model model, std::optional<Expr> logTarget, Needs needs,
               const std::string& noun);

  [[nodiscard]] std::optional<Expr> logLikelihood() const;
  Integrals integrate(const Point& centre, Needs needs);
  void lowerFeaturesBy(double logNormalizer);
  void readMoments(const Integrals& integrals, const Point& centre, Needs needs);
  [[noreturn]] void refuseUndefined(const Point& point, const std::string& noun) const;

  Workspace* workspace_;
  Model model_;
  Domain domain_;
  Expr logTarget_;
  FeatureMap features_;
  std::vector<Landmark> crest_;
  std::vector<Point> slices_;
  std::shared_ptr<Integrator> integrator_;
  Expr logDensity_;
  double logNormalizer_ = 0;
  bool isRough_ = false;
  std::optional<Vector> mean_;
  std::optional<Matrix> covariance_;
  std::optional<double> entropy_;
  std::optional<double> informationGain_;
};

/// The lower-triangular L with L·Lᵀ equal to a 1×1 or 2×2 covariance.
Matrix smallCholesky(const Matrix& covariance);

}  // namespace plab
