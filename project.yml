title: spacy-cmpos
description: Train, evaluate and package taggers for code-mixed Indian social-media text.

vars:
  # The public corpora. `spacy project assets --extra` downloads them to this folder.
  data: assets/public
  wordnet: /usr/share/wordnet
  train: assets/corpus
  dev: assets/heldout/written
  name: cmpos_trained
  version: 0.1.0
  # "licensed" rebuilds the bundled model without the sources that state no licence.
  sources: all

directories: [training, packages]

workflows:
  train: [fit, score]
  train-paper: [fit-paper, score]
  package: [wheel]
  icon2015: [icon2015-table]
  bundled: [fit-bundled, score-bundled]
  package-bundled: [save-bundled, wheel-bundled]

commands:
  - name: fit
    help: Train the language and part-of-speech taggers, with feature emissions.
    script:
      - python -m spacy train configs/default.cfg --output training --paths.train "${vars.train}" --paths.dev "${vars.dev}"

  - name: fit-paper
    help: Train the paper's model.
    script:
      - python -m spacy train configs/paper.cfg --output training --paths.train "${vars.train}" --paths.dev "${vars.dev}"

  - name: score
    help: Score the model just trained.
    script:
      - python -m spacy_cmpos evaluate training/model-best "${vars.dev}"

  - name: wheel
    help: Build an installable wheel of the model just trained.
    script:
      - python -m spacy package training/model-best packages --name ${vars.name} --version ${vars.version} --build wheel --force

  - name: icon2015-table
    help: Print the ICON 2015 results beside the published ones.
    script:
      - python -m scripts.icon2015 "${vars.data}"

  - name: fit-bundled
    help: Rebuild the bundled model in spacy_cmpos/data/bundled.
    script:
      - python -m scripts.build_bundled "${vars.data}" --sources ${vars.sources}

  - name: score-bundled
    help: Print the figures of the bundled model's card.
    script:
      - python -m scripts.score_bundled "${vars.data}"

  - name: save-bundled
    help: Save the bundled model as a pipeline folder, with its card and licences.
    script:
      - python -m scripts.save_bundled training/bundled

  - name: wheel-bundled
    help: Build the model wheel xx_cmpos_social.
    script:
      - python -m spacy package training/bundled packages --name cmpos_social --version ${vars.version} --build wheel --force

  - name: cross-validate
    help: Cross-validate on the training files, as the defaults were chosen.
    script:
      - python -m scripts.cross_validate "${vars.data}"

  - name: wordnet
    help: Rebuild the WordNet table from a WordNet 3.0 dict folder.
    script:
      - python -m scripts.build_wordnet "${vars.wordnet}"

  - name: characters
    help: Rebuild the character table. A change to it is a change of model format.
    script:
      - python -m scripts.build_characters

assets:
  - dest: assets/public/brown/brown.zip
    url: https://raw.githubusercontent.com/nltk/nltk_data/5db857e6f7df11eabb5e5665836db9ec8df07e28/packages/corpora/brown.zip
    checksum: a0a8630959d3d937873b1265b0a05497
    extra: true
  - dest: assets/public/ewt/en_ewt-ud-dev.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-dev.conllu
    checksum: cb1da95ff28a449cb9bc286c922e15e1
    extra: true
  - dest: assets/public/ewt/en_ewt-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/15d613d8447b3478787d4c278730a1e48a945efb/en_ewt-ud-test.conllu
    checksum: 01630da0129f8600ef761dbcfd18b9e2
    extra: true
  - dest: assets/public/hiencs/train.txt
    url: https://raw.githubusercontent.com/microsoft/GLUECoS/3d170bb71cbe04f443ff974d3d3217d78ac28acd/Data/Processed_Data/POS_EN_HI_UD/Romanized/train.txt
    checksum: 12a33b691fb5f4d90c9628467b81ccdd
    extra: true
  - dest: assets/public/hindi-pud/hi_pud-ud-test.conllu
    url: https://raw.githubusercontent.com/UniversalDependencies/UD_Hindi-PUD/8bc630f73e0737ce5ed9eaa97abf11f172ecc9bd/hi_pud-ud-test.conllu
    checksum: b99a5858288f59f1b8928c84928c24ab
    extra: true
  - dest: assets/public/hinglid/validation.txt
    url: https://raw.githubusercontent.com/l3cube-pune/code-mixed-nlp/085a188b858ffc424cd0489e597fd105191597b9/L3Cube-HingLID/validation.txt
    checksum: d0c9e3ed5857c6aa6f4fa7b026071deb
    extra: true
  - dest: assets/public/icon2015/BN_EN_TEST.txt
    url: https://raw.githubusercontent.com/SatanuG/POS-Tagger-Code-Mixed-Social-Media-text/2ed270ea8123ea39410415dcb5a791e265b59de7/Resources/dataset/Test/BN_EN_TEST.txt
    checksum: 0b579d77cd03a548496a6fcfc4cec374
    extra: true
  - dest: assets/public/icon2015/BN_EN_TRAIN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2015/BN_EN/BN_EN_TRAIN.txt
    checksum: 423b784f04a63d878bf95a83af39cd68
    extra: true
  - dest: assets/public/icon2015/HI_EN_TEST.txt
    url: https://raw.githubusercontent.com/SatanuG/POS-Tagger-Code-Mixed-Social-Media-text/2ed270ea8123ea39410415dcb5a791e265b59de7/Resources/dataset/Test/HI_EN_TEST.txt
    checksum: 61fa4d552e4dad5133bb0099ff289959
    extra: true
  - dest: assets/public/icon2015/HI_EN_TRAIN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2015/HI_EN/HI_EN_TRAIN.txt
    checksum: 690b3b9e5f63b6c7d09defae73986ef0
    extra: true
  - dest: assets/public/icon2015/TA_EN_TEST.txt
    url: https://raw.githubusercontent.com/SatanuG/POS-Tagger-Code-Mixed-Social-Media-text/2ed270ea8123ea39410415dcb5a791e265b59de7/Resources/dataset/Test/TA_EN_TEST.txt
    checksum: 392ae9e4f4653a2bc4a491ff1f48a5c9
    extra: true
  - dest: assets/public/icon2015/TA_EN_TRAIN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2015/TA_EN/TA_EN_TRAIN.txt
    checksum: 9dc874624985f1dc7c7b3aee13b09de0
    extra: true
  - dest: assets/public/icon2016/FB_BN_EN_FN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2016/Fine-Grained/FB_BN_EN_FN.txt
    checksum: ae7361e76f3b4b26949d9f955a4ff115
    extra: true
  - dest: assets/public/icon2016/FB_HI_EN_FN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2016/Fine-Grained/FB_HI_EN_FN.txt
    checksum: 9646c0d2b3e628cec4f539250c32c586
    extra: true
  - dest: assets/public/icon2016/FB_TE_EN_FN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2016/Fine-Grained/FB_TE_EN_FN.txt
    checksum: 46501e0f949973fc0443bc365e25ce52
    extra: true
  - dest: assets/public/icon2016/TWT_BN_EN_FN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2016/Fine-Grained/TWT_BN_EN_FN.txt
    checksum: d383e5dd424655528935e296882130ed
    extra: true
  - dest: assets/public/icon2016/TWT_HI_EN_FN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2016/Fine-Grained/TWT_HI_EN_FN.txt
    checksum: c484440743b2f14d482f03636a0c2fdc
    extra: true
  - dest: assets/public/icon2016/TWT_TE_EN_FN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2016/Fine-Grained/TWT_TE_EN_FN.txt
    checksum: 8595e12d91125a77bbafff08d83e6bb3
    extra: true
  - dest: assets/public/icon2016/WA_BN_EN_FN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2016/Fine-Grained/WA_BN_EN_FN.txt
    checksum: e5964fcc857ea89e220447b690e15d97
    extra: true
  - dest: assets/public/icon2016/WA_HI_EN_FN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2016/Fine-Grained/WA_HI_EN_FN.txt
    checksum: 82b5a23416853652bc43e1014f037675
    extra: true
  - dest: assets/public/icon2016/WA_TE_EN_FN.txt
    url: https://raw.githubusercontent.com/srhrshr/code-mixing-social-media/928ceb5072667a1d8d38734f39f5589d120d449d/data/Data-2016/Fine-Grained/WA_TE_EN_FN.txt
    checksum: 6be4c646754ca5593c597beabd2ddb6e
    extra: true
  - dest: assets/public/raw/bengali-lines.txt
    url: https://raw.githubusercontent.com/irshadbhat/litcm/a2b872c95523bcb22ffbcd102d734455459911c0/tests/BanglaEnglish/BanglaEnglishTest.txt
    checksum: 295e9d6355f221d62e7bd74f2268419a
    extra: true
  - dest: assets/public/raw/comi-lingua.csv
    url: https://raw.githubusercontent.com/lingo-iitgn/COMI-LINGUA/3f33b12bfc24318ef32af3d3c81830887b2afde9/MLI_test.csv
    checksum: aff8f70374b0dfd9c4a5eeba9ac373ce
    extra: true
  - dest: assets/public/raw/hinglish-top.tsv
    url: https://raw.githubusercontent.com/google-research-datasets/Hinglish-TOP-Dataset/fdd3998a6573130659bfa1ce4b1ebe698df2bf3a/Dataset/Human%20Annotated%20Data/train.tsv
    checksum: 7378b763a531633e09d3708836b9ddeb
    extra: true
  - dest: assets/public/raw/tamil-comments.tsv
    url: https://raw.githubusercontent.com/bharathichezhiyan/DravidianCodeMix-Dataset/ee359bb86c4f1141a9eb8a4b5e6297bf9266d3ab/programs/Tamil_first_ready_for_sentiment.csv
    checksum: 51048b57897942f67725528f3bfea565
    extra: true
