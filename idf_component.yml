description: Live window cards, blur and refracting glass, inside a frame budget
license: MIT
dependencies:
  idf: ">=5.0"
